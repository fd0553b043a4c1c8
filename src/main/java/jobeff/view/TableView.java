package jobeff.view;

import java.util.List;
import jobeff.analysis.Answer;
import jobeff.column.Catalogue;
import jobeff.report.Block;
import jobeff.report.Content;

/** One table, and a sentence on it. */
public final class TableView {
    private TableView() {}

    public static <T> Content of(
            Answer<?> answer,
            Catalogue<T> catalogue,
            List<T> all,
            RowChoices choices,
            String sentence,
            String... expendable) {
        List<T> rows = choices.arrange(catalogue, all);
        return Content.of(
                () -> List.of(choices.forPrograms(catalogue, rows), Overview.totals(answer, List.of())),
                () -> List.of(
                        choices.forPeople(catalogue, catalogue.all(), rows, expendable),
                        Block.lead(Block.Lines.of(Overview.scope(answer), sentence))));
    }
}
