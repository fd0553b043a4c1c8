package jobeff.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.model.JobId;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Writes a table's rows as typed columns, and optionally one more of bytes. */
public final class ParquetTable<T> extends WriteSupport<T> {
    private static final long ROW_GROUP_BYTES = 32 << 20;

    /** Other values seldom repeat, so a dictionary of them would be built only to be thrown away. */
    private static final Set<Kind> REPEATING = Set.of(Kind.TEXT, Kind.STATE, Kind.COUNT);

    private final List<Column<T>> columns;
    private final @Nullable BytesColumn<T> last;
    private final Map<String, String> metadata;
    private @Nullable RecordConsumer consumer;

    /** A column that only jobeff reads. */
    public record BytesColumn<T>(String key, Function<T, byte[]> value) {}

    public ParquetTable(List<Column<T>> columns, @Nullable BytesColumn<T> last, Map<String, String> metadata) {
        this.columns = columns;
        this.last = last;
        this.metadata = metadata;
    }

    public static <T> void write(List<Column<T>> columns, Iterable<T> rows, OutputStream out) throws IOException {
        new ParquetTable<>(columns, null, Map.of()).write(rows, out);
    }

    /** Leaves the stream open. Rows are seldom in any order but that of time, so only times get the ranges by which readers skip. */
    public void write(Iterable<T> rows, OutputStream out) throws IOException {
        WriterBuilder<T> builder = new WriterBuilder<>(new Appending(out), this)
                .withConf(new PlainParquetConfiguration())
                .withCodecFactory(new GzipPages())
                .withCompressionCodec(CompressionCodecName.GZIP)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .withSizeStatisticsEnabled(false)
                .withDictionaryEncoding(false);
        for (Column<T> column : columns) {
            builder.withDictionaryEncoding(column.key(), REPEATING.contains(column.kind()))
                    .withStatisticsEnabled(column.key(), column.kind() == Kind.TIME);
        }
        if (last != null) {
            builder.withStatisticsEnabled(last.key, false);
        }
        try (ParquetWriter<T> writer = builder.build()) {
            for (T row : rows) {
                writer.write(row);
            }
        }
    }

    @Override
    public WriteContext init(ParquetConfiguration configuration) {
        Types.MessageTypeBuilder schema = Types.buildMessage();
        for (Column<T> column : columns) {
            schema.addField(
                    switch (column.kind()) {
                        case TEXT, ID, STATE ->
                            Types.optional(PrimitiveTypeName.BINARY)
                                    .as(LogicalTypeAnnotation.stringType())
                                    .named(column.key());
                        case LIST ->
                            Types.optionalList()
                                    .requiredElement(PrimitiveTypeName.BINARY)
                                    .as(LogicalTypeAnnotation.stringType())
                                    .named(column.key());
                        case TIME ->
                            Types.optional(PrimitiveTypeName.INT64)
                                    .as(LogicalTypeAnnotation.timestampType(
                                            true, LogicalTypeAnnotation.TimeUnit.MILLIS))
                                    .named(column.key());
                        case COUNT, BYTES ->
                            Types.optional(PrimitiveTypeName.INT64).named(column.key());
                        case NUMBER, DURATION, HOURS, RATIO, EFFICIENCY, SHARE ->
                            Types.optional(PrimitiveTypeName.DOUBLE).named(column.key());
                    });
        }
        if (last != null) {
            schema.required(PrimitiveTypeName.BINARY).named(last.key);
        }
        return new WriteContext(schema.named("jobeff"), metadata);
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract.
    public WriteContext init(org.apache.hadoop.conf.Configuration configuration) {
        return init(new PlainParquetConfiguration());
    }

    @Override
    public void prepareForWrite(RecordConsumer target) {
        consumer = target;
    }

    @Override
    public void write(T row) {
        RecordConsumer out = requireNonNull(consumer);
        out.startMessage();
        for (int index = 0; index < columns.size(); index++) {
            Column<T> column = columns.get(index);
            Object given = column.of(row);
            Object value = given instanceof JobId id ? id.shown() : given;
            if (value != null) {
                out.startField(column.key(), index);
                add(column.kind(), value, out);
                out.endField(column.key(), index);
            }
        }
        if (last != null) {
            out.startField(last.key, columns.size());
            out.addBinary(Binary.fromConstantByteArray(last.value.apply(row)));
            out.endField(last.key, columns.size());
        }
        out.endMessage();
    }

    private static void add(Kind kind, Object value, RecordConsumer out) {
        switch (kind) {
            case TEXT, ID, STATE ->
                out.addBinary(Binary.fromConstantByteArray(value.toString().getBytes(UTF_8)));
            case LIST -> addList((List<?>) value, out);
            case TIME -> out.addLong(((Number) value).longValue() * 1000);
            case COUNT, BYTES -> out.addLong(((Number) value).longValue());
            case NUMBER, DURATION, HOURS, RATIO, EFFICIENCY, SHARE -> out.addDouble(((Number) value).doubleValue());
        }
    }

    private static void addList(List<?> items, RecordConsumer out) {
        out.startGroup();
        if (!items.isEmpty()) {
            out.startField("list", 0);
            for (Object item : items) {
                out.startGroup();
                out.startField("element", 0);
                out.addBinary(Binary.fromString(item.toString()));
                out.endField("element", 0);
                out.endGroup();
            }
            out.endField("list", 0);
        }
        out.endGroup();
    }

    private static final class WriterBuilder<T> extends ParquetWriter.Builder<T, WriterBuilder<T>> {
        private final WriteSupport<T> support;

        WriterBuilder(org.apache.parquet.io.OutputFile file, WriteSupport<T> support) {
            super(file);
            this.support = support;
        }

        @Override
        protected WriterBuilder<T> self() {
            return this;
        }

        @Override
        protected WriteSupport<T> getWriteSupport(ParquetConfiguration configuration) {
            return support;
        }

        @Override
        @SuppressWarnings("deprecation") // It is abstract.
        protected WriteSupport<T> getWriteSupport(org.apache.hadoop.conf.Configuration configuration) {
            return support;
        }
    }

    /** Parquet is written from start to end, so any stream will do for a file. */
    private static final class Appending extends DelegatingPositionOutputStream
            implements org.apache.parquet.io.OutputFile {
        Appending(OutputStream out) {
            super(new CountingOutputStream(CloseShieldOutputStream.wrap(out)));
        }

        @Override
        public long getPos() {
            return ((CountingOutputStream) getStream()).getByteCount();
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
