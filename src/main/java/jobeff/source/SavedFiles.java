package jobeff.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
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
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Job;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Accounting from files, directories, archives and standard input, each recognised by its content. */
public final class SavedFiles implements JobSource {

    private final List<String> paths;
    private final List<SavedFormat> formats;
    private final InputStream standardInput;
    private final Progress progress;
    private final List<CoveredWindow> covered = new ArrayList<>();
    private final List<CoveredWindow> spans = new ArrayList<>();
    private final FileSpans together = new FileSpans();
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
            boolean directory = !path.equals("-") && Files.isDirectory(Path.of(path));
            PathContents contents = new PathContents(path, directory, query, sink);
            if (directory) {
                FileTree.below(Path.of(path), diagnostics).forEach(file -> contents.readFile(file.toString()));
            } else {
                contents.readFile(path);
            }
            contents.keep(diagnostics);
        }
        formats.forEach(format -> format.finish(sink, diagnostics));
        spans.addAll(together.bridges(spans));
        if (!someUndeclared && paths.stream().anyMatch(path -> Files.isDirectory(Path.of(path)))) {
            CoveredWindow.check(String.join(", ", paths), covered, query, diagnostics);
        }
    }

    @Override
    public List<CoveredWindow> covered() {
        return someUndeclared ? List.of() : covered;
    }

    @Override
    public long quietSeconds() {
        return someUndeclared ? together.quietSeconds() : 0;
    }

    @Override
    public List<Path> filesRead() {
        return opened;
    }

    /** What was read from one plain file, kept apart until the checksums around it have been checked. */
    private final class PlainFile {
        private final String name;
        private final Diagnostics warnings = new Diagnostics();
        private final FileSpans ends = new FileSpans();
        private final WatchedSink entries;
        /** The windows that it says it covers. */
        private @Nullable List<CoveredWindow> declared;

        private boolean accounting;
        private boolean empty;

        PlainFile(String name, EntrySink sink) {
            this.name = name;
            entries = new WatchedSink(sink, entry -> {
                if (entry instanceof Job job) {
                    ends.add(job);
                    for (SavedFormat format : formats) {
                        format.notice(name, job);
                    }
                }
                return false;
            });
        }

        boolean counts() {
            return accounting || empty;
        }
    }

    /** The files behind one path, which may be a directory or an archive. One bad file does not cost the others. */
    private final class PathContents implements Unpacker.Receiver {
        private final String origin;
        private final boolean directory;
        private final Query query;
        private final EntrySink sink;
        private final List<PlainFile> files = new ArrayList<>();
        private final List<Map.Entry<WarningCode, String>> faults = new ArrayList<>();

        PathContents(String origin, boolean directory, Query query, EntrySink sink) {
            this.origin = origin;
            this.directory = directory;
            this.query = query;
            this.sink = sink;
        }

        void readFile(String path) {
            String name = nameOf(path);
            int before = files.size();
            try (InputStream raw = path.equals("-") ? standardInput : new FileInputStream(readable(path));
                    InputStream watched = progress.watch(name, raw)) {
                Unpacker.read(name, watched, this);
            } catch (Failure refused) {
                fault(WarningCode.UNREAD_FILE, refused.text());
            } catch (IOException cause) {
                fault(
                        WarningCode.UNREAD_FILE,
                        Failure.of("cannot read " + name, cause).text());
            }
            if (files.subList(before, files.size()).stream().anyMatch(PlainFile::counts)) {
                opened.add(Path.of(path.equals("-") ? "/dev/stdin" : path));
            }
        }

        @Override
        public void fault(WarningCode code, String text) {
            faults.add(Map.entry(code, text));
        }

        @Override
        public Runnable mark() {
            int filesBefore = files.size();
            int faultsBefore = faults.size();
            return () -> {
                List<PlainFile> later = files.subList(filesBefore, files.size());
                for (PlainFile file : later) {
                    file.entries.withdraw();
                    formats.forEach(format -> format.withdraw(file.name));
                }
                later.clear();
                faults.subList(faultsBefore, faults.size()).clear();
            };
        }

        @Override
        public void read(String name, InputStream bytes, BooleanSupplier brokeOff, boolean member) throws IOException {
            boolean amongOthers = directory || member;
            BufferedInputStream text = new BufferedInputStream(
                    BOMInputStream.builder().setInputStream(bytes).get());
            String head = Input.peek(text, Input.HEAD_BYTES);
            if (amongOthers && formats.stream().anyMatch(format -> format.accompanies(name, head))) {
                return;
            }
            PlainFile file = new PlainFile(name, sink);
            files.add(file);
            if (OwnReports.startWith(head)) {
                if (!amongOthers) {
                    throw Failure.of(
                            name
                                    + " is a report that jobeff wrote, not accounting; to keep accounting, use 'jobeff export'");
                }
                file.warnings.warn(WarningCode.OWN_REPORT, name + " is a report that jobeff wrote, and is skipped");
            } else if (!head.isBlank() || head.length() == Input.HEAD_BYTES) {
                readAccounting(file, head, new Input(name, origin, text, brokeOff), amongOthers);
            } else if (!brokeOff.getAsBoolean()) {
                file.warnings.warn(WarningCode.EMPTY_INPUT, name + " is empty");
                file.empty = true;
            }
        }

        /** A file of which nothing could be read gets one line, in place of a warning for each row. */
        private void readAccounting(PlainFile file, String head, Input input, boolean amongOthers) throws IOException {
            SavedFormat.Reading reading = recognise(file.name, head);
            List<CoveredWindow> own = formats.stream()
                    .map(format -> format.covered(head))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            file.declared = own;
            file.accounting = true;
            // Exports that were joined into one file have only the first one's header at the top, so only a
            // directory's are skipped.
            if (own == null || !amongOthers || reaches(own, query.window())) {
                reading.read(input, query, file.entries, file.warnings);
            }
            if (file.entries.count() == 0 && file.warnings.skipped() > 0) {
                throw Failure.of("no record could be read: " + file.warnings.firstSkipped());
            }
        }

        private static boolean reaches(List<CoveredWindow> parts, Window window) {
            return window.overlaps(
                    parts.stream().mapToLong(CoveredWindow::since).min().orElseThrow(),
                    parts.stream().mapToLong(CoveredWindow::until).max().orElseThrow());
        }

        /** Passes on what is left after all checks. Fails if that is nothing. */
        void keep(Diagnostics diagnostics) {
            if (files.stream().noneMatch(PlainFile::counts)) {
                throw Failure.of(whyNothing());
            }
            for (PlainFile file : files) {
                diagnostics.absorb(file.warnings, 0);
                if (file.declared != null) {
                    covered.addAll(file.declared);
                } else if (file.accounting) {
                    someUndeclared = true;
                    spans.addAll(file.ends.spans());
                    together.addAll(file.ends);
                }
            }
            faults.forEach(fault -> diagnostics.warn(fault.getKey(), fault.getValue()));
        }

        private String whyNothing() {
            String nothing = nameOf(origin) + " holds no accounting files";
            if (faults.isEmpty()) {
                return nothing;
            }
            String why = faults.get(0).getValue();
            return directory ? nothing + " (" + why + ")" : why;
        }
    }

    private static String nameOf(String path) {
        return path.equals("-") ? "standard input" : path;
    }

    /** Checked first for its exceptions, which say what is wrong; a channel, unlike this stream, cannot buffer a pipe. */
    private static File readable(String path) throws IOException {
        Path file = Path.of(path);
        file.getFileSystem().provider().checkAccess(file, java.nio.file.AccessMode.READ);
        return file.toFile();
    }

    private SavedFormat.Reading recognise(String name, String head) {
        String packer = Packing.unsupported(head);
        if (packer != null) {
            throw Failure.of(name + " is packed with " + packer + ", which jobeff cannot read; unpack it first");
        }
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
                + " is not sacct output with a header in its first 64 KiB, Slurm JSON, HTCondor job ads or events, PBS or Grid Engine accounting, a Nextflow trace or report, a Snakemake benchmark, a job's record, or a jobeff export;"
                + " for sacct output with no header, name its columns with --fields");
    }

    @Override
    public List<CoveredWindow> spans() {
        return Stream.concat(covered.stream(), spans.stream()).toList();
    }
}
