package jobeff.view;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.model.Field;
import jobeff.report.Block;
import jobeff.report.Table;

/** What {@code --columns}, {@code --sort} and {@code --top} ask for. A {@code top} of 0 is no limit. */
public record RowChoices(List<String> columns, List<String> sort, int top) {
    public static final RowChoices USUAL = new RowChoices(List.of(), List.of(), 0);

    /** Fails on a name that the catalogue lacks, before any data is read. */
    public void check(Catalogue<?> catalogue) {
        catalogue.choose(columns, List.of());
        catalogue.ordering(sort);
    }

    /** The raw fields behind the columns that are chosen or sorted by, where {@code usual} are shown unless others are named. */
    public <T> Set<Field> needs(Catalogue<T> catalogue, List<Column<T>> usual) {
        Set<Field> fields = EnumSet.noneOf(Field.class);
        catalogue.choose(columns, usual).forEach(column -> fields.addAll(column.needs()));
        sort.forEach(name -> fields.addAll(catalogue.sortedBy(name).needs()));
        return fields;
    }

    public int limit() {
        return top > 0 ? top : Integer.MAX_VALUE;
    }

    public <T> List<T> arrange(Catalogue<T> catalogue, List<T> rows) {
        List<T> sorted = sort.isEmpty() ? rows : catalogue.ordering(sort).sorted(rows);
        return sorted.subList(0, Math.min(limit(), sorted.size()));
    }

    /** Every column, unless some were named. */
    public <T> Table<T> forPrograms(Catalogue<T> catalogue, List<T> rows) {
        return Table.of(Table.ROWS, catalogue.choose(columns, catalogue.all()), rows);
    }

    /** Columns that were asked for by name never make way on a narrow terminal. */
    public <T> Block.Grid forPeople(Catalogue<T> catalogue, List<Column<T>> usual, List<T> rows, String... expendable) {
        List<String> named =
                catalogue.choose(columns, List.of()).stream().map(Column::key).toList();
        return new Block.Grid(
                Table.of(Table.ROWS, catalogue.choose(columns, usual), rows),
                Stream.of(expendable).filter(key -> !named.contains(key)).toList());
    }
}
