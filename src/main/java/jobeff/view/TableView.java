package jobeff.view;

import java.util.List;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.column.Catalogue;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Table;

/** One table with some sentences, and a further section for programs. */
public final class TableView {
    private TableView() {}

    public static <T> Content of(
            Answer<?> answer,
            Catalogue<T> catalogue,
            List<T> all,
            RowChoices choices,
            Table<?> section,
            List<String> sentences,
            String... expendable) {
        List<T> rows = choices.arrange(catalogue, all);
        List<String> lines = Stream.concat(Stream.of(Overview.scope(answer)), sentences.stream())
                .toList();
        return Content.of(
                () -> List.of(choices.forPrograms(catalogue, rows), Overview.totals(answer, List.of()), section),
                () -> List.of(
                        choices.forPeople(catalogue, catalogue.all(), rows, expendable),
                        Block.lead(new Block.Lines(lines))));
    }
}
