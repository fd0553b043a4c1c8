package jobeff.source;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Gzip data that may break off, as when a disk filled up: what came before the break is still delivered. */
final class TruncatedGzip extends FilterInputStream {
    private boolean broken;
    private Runnable onBreak = () -> {};

    TruncatedGzip(InputStream compressed) throws IOException {
        // On a pipe, Java 17 looks for a further gzip member only if available() says there is more.
        super(new GZIPInputStream(
                new FilterInputStream(compressed) {
                    @Override
                    public int available() {
                        return 1;
                    }
                },
                1 << 16));
    }

    void onBreak(Runnable action) {
        onBreak = action;
        if (broken) {
            action.run();
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
            return broken ? -1 : super.read(buffer, offset, length);
        } catch (EOFException cutOff) {
            broken = true;
            onBreak.run();
            return -1;
        }
    }
}
