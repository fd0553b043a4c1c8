package jobeff.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.function.BooleanSupplier;
import jobeff.model.EntrySink;
import jobeff.model.Failure;

/** A stream of accounting, with the name by which messages call it. A stream that breaks off simply ends. */
public final class Input extends BlockwiseStream {
    /** The longest line, row, job ad or JSON job (without its steps) that is read. */
    public static final int RECORD_BYTES = 4 << 20;

    /** How much is looked at to recognise a form. */
    static final int HEAD_BYTES = 64 << 10;

    /** Java copies what it reads through a buffer of the same size, which is quicker while that stays in the cache. */
    private static final int READ_BYTES = 64 << 10;

    /** Empty lines beyond so many in a row are passed over here, where that is quick. Line numbers do not count them. */
    private static final int MOST_LINE_ENDS = 1 << 20;

    private final String name;
    private final InputStream stream;
    private final BooleanSupplier brokeOff;
    private final String origin;
    private boolean insideLine;
    private long lineEnds;
    private long sinceRecord = Long.MIN_VALUE;

    public Input(String name, InputStream stream) {
        this(name, name, stream, () -> false);
    }

    Input(String name, String origin, InputStream stream, BooleanSupplier brokeOff) {
        this.origin = origin;
        this.brokeOff = brokeOff;
        this.name = name;
        this.stream = stream;
    }

    public String name() {
        return name;
    }

    public BufferedReader text() {
        return new BufferedReader(new InputStreamReader(this, UTF_8));
    }

    /** Whether the data is known to end early, so that its last line cannot be trusted. */
    public boolean brokeOff() {
        return brokeOff.getAsBoolean();
    }

    /** A reader that buffers calls this at each record, and the input is refused if no call follows within the limit. */
    public void nextRecord() {
        sinceRecord = 0;
    }

    public Failure tooLong() {
        return Failure.of(name + ": a record is longer than the limit of " + (RECORD_BYTES >> 20)
                + " MiB; is this accounting data?");
    }

    /** The first bytes, one character for each, without consuming them. Call it before anything is read. */
    static String peek(BufferedInputStream buffered, int length) throws IOException {
        buffered.mark(length);
        byte[] head = buffered.readNBytes(length);
        buffered.reset();
        return new String(head, ISO_8859_1);
    }

    /** Reads a command's output, which must have this form. Returns false if there is none. */
    public boolean readAs(SavedFormat format, Query query, EntrySink sink, Diagnostics diagnostics) throws IOException {
        BufferedInputStream buffered = new BufferedInputStream(this);
        String head = peek(buffered, HEAD_BYTES);
        if (head.isBlank()) {
            return false;
        }
        SavedFormat.Reading reading = format.recognise(head);
        if (reading == null) {
            throw Failure.of(name + " printed something unexpected: " + Diagnostics.quote(head.strip()));
        }
        reading.read(new Input(name, buffered), query, sink, diagnostics);
        return true;
    }

    /** Lets a command finish writing, whatever was read of it. */
    void drain() throws IOException {
        stream.transferTo(OutputStream.nullOutputStream());
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (sinceRecord > RECORD_BYTES) {
            throw tooLong();
        }
        int count;
        do {
            count = stream.read(buffer, offset, Math.min(length, READ_BYTES));
            lineEnds = onlyLineEnds(buffer, offset, count) ? lineEnds + count : 0;
        } while (lineEnds > MOST_LINE_ENDS);
        sinceRecord += Math.max(0, count);
        insideLine = count > 0 ? buffer[offset + count - 1] != '\n' : insideLine;
        return count;
    }

    private static boolean onlyLineEnds(byte[] buffer, int offset, int count) {
        for (int at = offset; at < offset + count; at++) {
            if (buffer[at] != '\n' && buffer[at] != '\r') {
                return false;
            }
        }
        return count > 0;
    }

    /** The file, directory or archive that the user named. */
    public String origin() {
        return origin;
    }

    /** Whether what has been read so far stops before a line's end. */
    public boolean insideLine() {
        return insideLine;
    }
}
