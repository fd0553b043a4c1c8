package jobeff.source.slurm.text;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import jobeff.model.WarningCode;
import jobeff.source.text.Row;

/**
 * Mends a row whose texts hold the delimiter, which sacct does not escape. Each surplus field must belong to a text
 * column; the row is kept if all the ways of sharing them out that fit the typed columns give the same figures.
 */
final class DelimiterRepair {
    private static final int MOST_SURPLUS = 2000;

    private DelimiterRepair() {}

    /** Leaves the row at the layout's width and returns true, or returns false. */
    static boolean apply(Row row, Layout layout, Cells cells) {
        int surplus = row.count() - layout.width();
        if (surplus < 0 || surplus > MOST_SURPLUS) {
            return false;
        }
        BitSet[] shifts = shifts(row, layout, cells, surplus);
        if (shifts[0].isEmpty()) {
            return false;
        }
        boolean textsCertain = true;
        BitSet unsure = new BitSet();
        for (int column = 0; column < layout.width(); column++) {
            SacctField field = layout.field(column);
            int at = column;
            if (field.type() == SacctField.Syntax.TEXT) {
                textsCertain &=
                        field.incidental() || (shifts[at].cardinality() == 1 && shifts[at + 1].cardinality() == 1);
            } else if (field != SacctField.OTHER
                    && shifts[at].stream()
                                    .mapToObj(shift -> row.text(at + shift))
                                    .distinct()
                                    .count()
                            > 1) {
                // A figure that is only shown is not worth the row.
                if (field.neededFor(Set.of()) || field.copiedTo() != null) {
                    return false;
                }
                unsure.set(at);
            }
        }
        int shift = 0;
        for (int column = 0; column < layout.width(); column++) {
            SacctField field = layout.field(column);
            if (field.type() == SacctField.Syntax.TEXT) {
                // Constraints, command lines and names are where people write '|'.
                int next = field.incidental() || field == SacctField.NAME
                        ? shifts[column + 1].length() - 1
                        : shifts[column + 1].nextSetBit(shift);
                row.join(column, next - shift);
                shift = next;
            }
        }
        unsure.stream().forEach(row::empty);
        if (!textsCertain) {
            cells.guessTexts(true);
            cells.warn(
                    WarningCode.AMBIGUOUS_TEXT,
                    "a text holds the delimiter: the figures are certain, but not where one text ends and the next begins");
        }
        return true;
    }

    /** For each column, the numbers of surplus fields before it that are part of some fitting reading. */
    private static BitSet[] shifts(Row row, Layout layout, Cells cells, int surplus) {
        int width = layout.width();
        BitSet[] shifts = new BitSet[width + 1];
        Arrays.setAll(shifts, column -> new BitSet());
        shifts[0].set(0);
        for (int column = 0; column < width; column++) {
            SacctField field = layout.field(column);
            boolean closing = layout.trailing() && column == width - 1;
            for (int shift = shifts[column].nextSetBit(0); shift >= 0; shift = shifts[column].nextSetBit(shift + 1)) {
                if (field.type() == SacctField.Syntax.TEXT) {
                    shifts[column + 1].set(shift, surplus + 1);
                    break;
                }
                shifts[column + 1].set(
                        shift, closing ? row.isEmpty(column + shift) : cells.fits(field, column + shift));
            }
        }
        shifts[width].clear(0, surplus);
        for (int column = width - 1; column >= 0; column--) {
            if (layout.field(column).type() == SacctField.Syntax.TEXT) {
                shifts[column].clear(shifts[column + 1].length(), surplus + 1);
            } else {
                shifts[column].and(shifts[column + 1]);
            }
        }
        return shifts;
    }
}
