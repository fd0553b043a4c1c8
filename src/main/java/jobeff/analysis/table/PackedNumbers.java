package jobeff.analysis.table;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * One column of numbers in a block's bytes. Whole numbers are stored as their distance from the least, in units of a power of two
 * and in as few bytes as the largest needs, with 0 for unknown. Any others are stored as they are.
 */
@SuppressWarnings("ArrayRecordComponent")
record PackedNumbers(byte[] bytes, int start, int width, double origin, double unit) {
    /** Every value is read as eight bytes, so that many must follow the last one. */
    static final int SLACK = Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int HEAD_BYTES = 1 + 2 * Double.BYTES;

    /** The most bytes that a column of so many rows takes. */
    static int mostBytes(int rows) {
        return HEAD_BYTES + rows * Double.BYTES + SLACK;
    }

    static void write(DoubleArrayList column, ByteBuffer out) {
        double[] values = column.elements();
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        long bits = 1L << 40;
        boolean whole = true;
        boolean unknowns = false;
        for (int row = 0; row < column.size(); row++) {
            double value = values[row];
            unknowns |= Double.isNaN(value);
            if (!Double.isNaN(value)) {
                least = Math.min(least, value);
                most = Math.max(most, value);
                bits |= (long) value;
                whole &= value == Math.rint(value) && Math.abs(value) < 0x1p52;
            }
        }
        if (least > most || (least == most && !unknowns)) {
            out.put((byte) 0).putDouble(least > most ? Double.NaN : least).putDouble(0);
            return;
        }
        double unit = (double) Long.lowestOneBit(bits);
        double origin = least - unit;
        int width =
                whole ? (Long.SIZE - Long.numberOfLeadingZeros((long) ((most - origin) / unit)) + 7) / 8 : Double.BYTES;
        out.put((byte) width).putDouble(origin).putDouble(unit);
        for (int row = 0; row < column.size(); row++) {
            // Casting NaN gives the 0 that stands for unknown.
            long stored = whole ? (long) ((values[row] - origin) / unit) : Double.doubleToRawLongBits(values[row]);
            LONGS.set(out.array(), out.arrayOffset() + out.position() + row * width, stored);
        }
        out.position(out.position() + column.size() * width);
    }

    static PackedNumbers read(ByteBuffer in, int rows) {
        PackedNumbers column = new PackedNumbers(
                in.array(), in.arrayOffset() + in.position() + HEAD_BYTES, in.get(), in.getDouble(), in.getDouble());
        in.position(in.position() + rows * column.width);
        return column;
    }

    double get(int row) {
        return width == 0 ? origin : number((long) LONGS.get(bytes, start + row * width));
    }

    private double number(long word) {
        if (width == Double.BYTES) {
            return Double.longBitsToDouble(word);
        }
        long stored = word & ((1L << (8 * width)) - 1);
        return stored == 0 ? Double.NaN : origin + stored * unit;
    }

    double[] unpacked(int first, int rows) {
        double[] values = new double[rows];
        if (width == 0) {
            Arrays.fill(values, origin);
            return values;
        }
        for (int row = 0; row < rows; row++) {
            values[row] = number((long) LONGS.get(bytes, start + (first + row) * width));
        }
        return values;
    }
}
