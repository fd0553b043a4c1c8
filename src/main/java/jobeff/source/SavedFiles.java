package jobeff.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Job;
import jobeff.model.WarningCode;
import org.apache.commons.io.input.BOMInputStream;

/** Accounting from files, directories, archives and standard input, each recognised by its content. */
public final class SavedFiles implements JobSource {

    private final List<String> paths;
    private final List<SavedFormat> formats;
    private final InputStream standardInput;
    private final Progress progress;
    private final List<CoveredWindow> covered = new ArrayList<>();
    private final List<CoveredWindow> spans = new ArrayList<>();
    private boolean someUndeclared;
    private final List<Path> opened = new ArrayList<>();

    public SavedFiles(List<String> paths, List<SavedFormat> formats, InputStream standardInput, Progress progress) {
        this.paths = paths;
        this.formats = formats;
        this.standardInput = standardInput;
        this.progress = progress;
    }

    /** Whether a file starts like accounting data, or like an archive. */
    public static boolean recognised(Path file, List<SavedFormat> formats) {
        try (InputStream stream = Files.newInputStream(file)) {
            String head = new String(stream.readNBytes(Input.HEAD_BYTES), ISO_8859_1);
            return Packing.of(head) != null || formats.stream().anyMatch(format -> format.recognise(head) != null);
        } catch (IOException unreadable) {
            return false;
        }
    }

    @Override
    public void read(Query query, EntrySink sink, Diagnostics diagnostics) {
        for (String path : paths) {
            PathContents contents = new PathContents(path, query, sink, diagnostics);
            if (!path.equals("-") && Files.isDirectory(Path.of(path))) {
                FileTree.below(Path.of(path), diagnostics)
                        .forEach(file -> contents.readAmongOthers(() -> contents.readFile(file.toString(), true)));
            } else {
                contents.readFile(path, false);
            }
            contents.report(path);
        }
        formats.forEach(format -> format.finish(sink, diagnostics));
        if (!someUndeclared && paths.stream().anyMatch(path -> Files.isDirectory(Path.of(path)))) {
            CoveredWindow.check(String.join(", ", paths), covered, query, diagnostics);
        }
    }

    @Override
    public List<CoveredWindow> covered() {
        return someUndeclared ? List.of() : covered;
    }

    @Override
    public List<Path> filesRead() {
        return opened;
    }

    /** The files behind one path, which may be a directory or an archive. */
    private final class PathContents {
        private final String origin;
        private final Query query;
        private final EntrySink sink;
        private final Diagnostics diagnostics;
        private final List<String> unread = new ArrayList<>();
        private int read;

        PathContents(String origin, Query query, EntrySink sink, Diagnostics diagnostics) {
            this.origin = origin;
            this.query = query;
            this.sink = sink;
            this.diagnostics = diagnostics;
        }

        /** One bad file does not cost the others. */
        void readAmongOthers(Runnable reading) {
            try {
                reading.run();
            } catch (Failure failure) {
                unread.add(failure.text());
            }
        }

        void report(String path) {
            if (read == 0) {
                throw Failure.of(
                        path + " holds no accounting files" + (unread.isEmpty() ? "" : " (" + unread.get(0) + ")"));
            }
            unread.forEach(why -> diagnostics.warn(WarningCode.UNREAD_FILE, why));
        }

        void readFile(String path, boolean inDirectory) {
            String name = path.equals("-") ? "standard input" : path;
            int before = read;
            try (InputStream raw = path.equals("-") ? standardInput : new FileInputStream(readable(path));
                    InputStream watched = progress.watch(name, raw)) {
                Unpacker.read(name, watched, diagnostics, (file, bytes, brokeOff, member) -> {
                    try {
                        readPlain(file, bytes, brokeOff, inDirectory || member);
                    } catch (Failure failure) {
                        if (!member) {
                            throw failure;
                        }
                        unread.add(failure.text());
                    }
                });
            } catch (EOFException cutShort) {
                throw Failure.of(name + ": the compressed data is cut short before its first record");
            } catch (IOException cause) {
                throw Failure.of("cannot read " + name, cause);
            }
            if (read > before) {
                opened.add(Path.of(path.equals("-") ? "/dev/stdin" : path));
            }
        }

        private void readPlain(String name, InputStream bytes, BooleanSupplier brokeOff, boolean amongOthers)
                throws IOException {
            BufferedInputStream text = new BufferedInputStream(
                    BOMInputStream.builder().setInputStream(bytes).get());
            String head = Input.peek(text, Input.HEAD_BYTES);
            if (OwnReports.startWith(head)) {
                if (!amongOthers) {
                    throw Failure.of(
                            name
                                    + " is a report that jobeff wrote, not accounting; to keep accounting, use 'jobeff export'");
                }
                diagnostics.warn(WarningCode.OWN_REPORT, name + " is a report that jobeff wrote, and is skipped");
                return;
            } else if (head.isBlank() && brokeOff.getAsBoolean()) {
                throw new EOFException();
            } else if (head.isBlank()) {
                diagnostics.warn(WarningCode.EMPTY_INPUT, name + " is empty");
            } else {
                SavedFormat.Reading reading = recognise(name, head);
                CoveredWindow own = formats.stream()
                        .map(format -> format.covered(head))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
                someUndeclared |= own == null;
                Optional.ofNullable(own).ifPresent(covered::add);
                // Exports that were joined into one file have only the first one's header at the top, so only a
                // directory's are skipped.
                if (own == null || !amongOthers || query.window().overlaps(own.since(), own.until())) {
                    CoveredWindow span =
                            readWhole(reading, new Input(name, origin, text, brokeOff), query, sink, diagnostics);
                    if (own == null) {
                        spans.add(span);
                    }
                }
            }
            read++;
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
        if (head.startsWith("\"JOB_")
                || head.contains("\n\"JOB_FINISH\" ")
                || ("\n" + head).contains("\nJob <")
                || (head.startsWith("JOBID") && head.contains(" FROM_HOST "))) {
            throw Failure.of(name + " comes from LSF, which is not supported");
        }
        for (SavedFormat format : formats) {
            SavedFormat.Reading reading = format.recognise(head);
            if (reading != null) {
                return reading;
            }
        }
        throw notAccounting(name);
    }

    public static Failure notAccounting(String name) {
        return Failure.of(name
                + " is not sacct output with a header in its first 64 KiB, Slurm JSON, HTCondor job ads, PBS or Grid Engine accounting, a Nextflow trace, a Snakemake benchmark, or a jobeff export;"
                + " for sacct output with no header, name its columns with --fields");
    }

    /** Returns the span of its jobs' ends. A file of which nothing could be read gets one line, in place of a warning for each row. */
    private static CoveredWindow readWhole(
            SavedFormat.Reading reading, Input input, Query query, EntrySink sink, Diagnostics diagnostics)
            throws IOException {
        Diagnostics own = new Diagnostics();
        LongAccumulator first = new LongAccumulator(Math::min, Long.MAX_VALUE);
        LongAccumulator last = new LongAccumulator(Math::max, UNKNOWN);
        WatchedSink watched = new WatchedSink(sink, entry -> {
            long end = entry instanceof Job && entry.state().finished()
                    ? entry.times().endOrReach()
                    : UNKNOWN;
            if (known(end)) {
                first.accumulate(end);
                last.accumulate(end);
            }
            return false;
        });
        reading.read(input, query, watched, own);
        if (watched.count() == 0 && own.skipped() > 0) {
            throw Failure.of("no record could be read: " + own.firstSkipped());
        }
        diagnostics.absorb(own, 0);
        return new CoveredWindow(first.get(), last.get() + 1, Map.of());
    }

    @Override
    public List<CoveredWindow> spans() {
        return Stream.concat(covered.stream(), spans.stream()).toList();
    }
}
