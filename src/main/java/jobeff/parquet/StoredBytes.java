package jobeff.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/** One column of bytes from a Parquet file, and the file's metadata.  No other column is decoded. */
public record StoredBytes(Map<String, String> metadata, List<ByteBuffer> values) {
    /** The file is opened once, so that one renamed over it meanwhile does no harm. With {@code checkAll}, the checksums of every column's pages are verified. */
    public static StoredBytes read(Path file, String key, boolean checkAll) throws IOException {
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new GzipPages())
                .usePageChecksumVerification(true)
                .build();
        try (FileChannel channel = FileChannel.open(file);
                ParquetFileReader reader = ParquetFileReader.open(new OpenFile(channel), options)) {
            MessageType column = new MessageType(
                    "jobeff", reader.getFileMetaData().getSchema().getType(key));
            reader.setRequestedSchema(checkAll ? reader.getFileMetaData().getSchema() : column);
            List<ByteBuffer> values = new ArrayList<>();
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                ColumnReader cells = new ColumnReadStoreImpl(
                                pages,
                                new GroupRecordConverter(column).getRootConverter(),
                                column,
                                reader.getFileMetaData().getCreatedBy())
                        .getColumnReader(column.getColumns().get(0));
                for (long row = 0; row < pages.getRowCount(); row++) {
                    values.add(cells.getBinary().toByteBuffer());
                    cells.consume();
                }
            }
            return new StoredBytes(reader.getFileMetaData().getKeyValueMetaData(), values);
        } catch (RuntimeException damaged) {
            throw new IOException("it is damaged, or no Parquet file of jobeff's", damaged);
        }
    }

    private record OpenFile(FileChannel channel) implements InputFile {
        @Override
        public long getLength() throws IOException {
            return channel.size();
        }

        @Override
        public SeekableInputStream newStream() {
            return new DelegatingSeekableInputStream(Channels.newInputStream(channel)) {
                @Override
                public long getPos() throws IOException {
                    return channel.position();
                }

                @Override
                public void seek(long position) throws IOException {
                    channel.position(position);
                }
            };
        }
    }
}
