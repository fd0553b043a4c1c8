package jobeff.source;

import java.io.IOException;
import java.io.InputStream;

/** A stream that only has to say how it reads many bytes at once. */
public abstract class BlockwiseStream extends InputStream {
    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public abstract int read(byte[] buffer, int offset, int length) throws IOException;
}
