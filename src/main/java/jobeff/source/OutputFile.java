package jobeff.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jobeff.model.Field;
import jobeff.model.Job;
import org.jspecify.annotations.Nullable;

/** Finds a job's output file, and reads its last lines. */
public final class OutputFile {
    private static final int TAIL_BYTES = 8 << 10;
    private static final int TAIL_LINES = 10;
    private static final int LINE_LETTERS = 300;

    private OutputFile() {}

    /** The file with the job's errors if it has any, else its output. A default name counts only where there is such a file. */
    public static @Nullable Path of(Job job) {
        Path errors = job.text(Field.ERROR_PATH) == null ? null : resolved(job, job.text(Field.ERROR_PATH));
        Path output = resolved(job, job.text(Field.OUTPUT_PATH));
        if (errors != null && errors.toFile().isFile() && errors.toFile().length() > 0) {
            return errors;
        }
        return output == null
                        || output.toString().equals("/dev/null")
                        || (job.text(Field.OUTPUT_PATH) == null && !Files.isRegularFile(output))
                ? null
                : output;
    }

    private static @Nullable Path resolved(Job job, @Nullable String recorded) {
        String name = job.id().dialect().outputFile(job, recorded);
        String directory = requireNonNullElse(job.text(Field.WORKDIR), "");
        Path path = name == null || (directory + name).contains("\0")
                ? null
                : Path.of(directory).resolve(name);
        return path != null && path.isAbsolute() ? path : null;
    }

    /** Only a regular file is read, since a pipe or device could block for ever. */
    public static List<String> tail(Path path) {
        if (!Files.isRegularFile(path)) {
            return List.of();
        }
        try (SeekableByteChannel channel = Files.newByteChannel(path)) {
            long from = Math.max(0, channel.size() - TAIL_BYTES);
            List<String> lines = new String(
                            Channels.newInputStream(channel.position(from)).readNBytes(TAIL_BYTES), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> line.length() > LINE_LETTERS ? line.substring(0, LINE_LETTERS) + "…" : line)
                    .toList();
            return lines.subList(
                    Math.max(from > 0 && lines.size() > 1 ? 1 : 0, lines.size() - TAIL_LINES), lines.size());
        } catch (IOException unreadable) {
            return List.of();
        }
    }
}
