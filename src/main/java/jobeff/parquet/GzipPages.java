package jobeff.parquet;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Compresses pages with the JDK's own gzip, which every reader knows and which needs no library unpacked. */
final class GzipPages
        implements CompressionCodecFactory,
                CompressionCodecFactory.BytesInputCompressor,
                CompressionCodecFactory.BytesInputDecompressor {
    private static final int BUFFER = 1 << 14;

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        return this;
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return this;
    }

    @Override
    public CompressionCodecName getCodecName() {
        return CompressionCodecName.GZIP;
    }

    @Override
    public BytesInput compress(BytesInput page) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed, BUFFER) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            page.writeAllTo(gzip);
        }
        return BytesInput.from(packed.toByteArray());
    }

    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
        byte[] bytes = new byte[size];
        try (DataInputStream gzip = new DataInputStream(new GZIPInputStream(page.toInputStream(), BUFFER))) {
            gzip.readFully(bytes);
        }
        return BytesInput.from(bytes);
    }

    @Override
    public void decompress(ByteBuffer page, int packedSize, ByteBuffer target, int size) throws IOException {
        target.put(decompress(BytesInput.from(page), size).toInputStream().readAllBytes());
    }

    @Override
    public void release() {}
}
