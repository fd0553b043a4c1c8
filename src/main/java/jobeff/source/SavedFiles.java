package jobeff.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import org.apache.commons.io.input.BOMInputStream;

/** Accounting from files, directories, gzip streams and standard input, each recognised by its content. */
public final class SavedFiles implements JobSource {

    private final List<String> paths;
    private final List<SavedFormat> formats;
    private final InputStream standardInput;
    private final Progress progress;

    public SavedFiles(List<String> paths, List<SavedFormat> formats, InputStream standardInput, Progress progress) {
        this.paths = paths;
        this.formats = formats;
        this.standardInput = standardInput;
        this.progress = progress;
    }

    /** Whether a plain file starts like accounting data. */
    public static boolean recognised(Path file, List<SavedFormat> formats) {
        try (InputStream stream = Files.newInputStream(file)) {
            String head = new String(stream.readNBytes(Input.HEAD_BYTES), ISO_8859_1);
            return formats.stream().anyMatch(format -> format.recognise(head) != null);
        } catch (IOException unreadable) {
            return false;
        }
    }

    @Override
    public void read(Query query, EntrySink sink, Diagnostics diagnostics) {
        for (String path : paths) {
            if (!path.equals("-") && Files.isDirectory(Path.of(path))) {
                readDirectory(path, query, sink, diagnostics);
            } else {
                readFile(path, query, sink, diagnostics);
            }
        }
    }

    private void readDirectory(String directory, Query query, EntrySink sink, Diagnostics diagnostics) {
        Path root = Path.of(directory);
        List<Path> files;
        try (Stream<Path> tree = Files.walk(root.resolve("."))) {
            files = tree.filter(Files::isRegularFile)
                    .map(Path::normalize)
                    .filter(file -> !("/" + root.normalize().relativize(file)).contains("/."))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException cause) {
            throw Failure.of(
                    "cannot list " + directory,
                    cause instanceof UncheckedIOException wrapped
                            ? requireNonNull(wrapped.getCause())
                            : (IOException) cause);
        }
        List<String> unread = new ArrayList<>();
        for (Path file : files) {
            try {
                readFile(file.toString(), query, sink, diagnostics);
            } catch (Failure failure) {
                unread.add(failure.text());
            }
        }
        if (unread.size() == files.size()) {
            throw Failure.of(
                    directory + " holds no accounting files" + (unread.isEmpty() ? "" : " (" + unread.get(0) + ")"));
        }
        unread.forEach(why -> diagnostics.gap("unread-file", why));
    }

    private void readFile(String path, Query query, EntrySink sink, Diagnostics diagnostics) {
        String name = path.equals("-") ? "standard input" : path;
        try (InputStream raw = path.equals("-") ? standardInput : new java.io.FileInputStream(readable(path))) {
            BufferedInputStream bytes = new BufferedInputStream(progress.watch(name, raw));
            Inflating inflating = Input.peek(bytes, 2).equals("\u001f\u008b") ? new Inflating(bytes) : null;
            BufferedInputStream text = new BufferedInputStream(BOMInputStream.builder()
                    .setInputStream(inflating == null ? bytes : inflating)
                    .get());
            String head = Input.peek(text, Input.HEAD_BYTES);
            Input input = new Input(name, text);
            if (inflating != null) {
                inflating.onBreak(input::markBrokenOff);
            }
            if (head.isBlank()) {
                diagnostics.remark("empty-input", name + " is empty");
            } else {
                readWhole(recognise(name, head), input, query, sink, diagnostics);
            }
            if (input.brokeOff()) {
                diagnostics.gap("cut-off", name + ": the gzip data breaks off; the records before that point are kept");
            }
        } catch (IOException cause) {
            throw Failure.of("cannot read " + name, cause);
        }
    }

    /** Checked first for its exceptions, which say what is wrong; a channel, unlike this stream, cannot buffer a pipe. */
    private static File readable(String path) throws IOException {
        Path file = Path.of(path);
        file.getFileSystem().provider().checkAccess(file, java.nio.file.AccessMode.READ);
        return file.toFile();
    }

    private SavedFormat.Reading recognise(String name, String head) {
        if (head.substring(0, Math.min(head.length(), 256)).indexOf('\0') >= 0) {
            throw Failure.of(name + " is not UTF-8 text; if it is a workbook or UTF-16, save it as 'CSV UTF-8'");
        }
        for (SavedFormat format : formats) {
            SavedFormat.Reading reading = format.recognise(head);
            if (reading != null) {
                return reading;
            }
        }
        throw Failure.of(name + " is not sacct output with a header, Slurm JSON, HTCondor job ads or a jobeff export;"
                + " for sacct output with no header, name its columns with --fields");
    }

    /** A file of which nothing could be read gets one line, in place of a warning for each row. */
    private static void readWhole(
            SavedFormat.Reading reading, Input input, Query query, EntrySink sink, Diagnostics diagnostics)
            throws IOException {
        Diagnostics own = new Diagnostics();
        WatchedSink watched = new WatchedSink(sink, entry -> false);
        reading.read(input, query, watched, own);
        if (watched.count() == 0 && own.skipped() > 0) {
            throw Failure.of("no record could be read: " + own.firstSkipped());
        }
        diagnostics.absorb(own, 0);
    }
}
