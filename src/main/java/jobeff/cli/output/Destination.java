package jobeff.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.GZIPOutputStream;
import jobeff.model.Failure;
import org.jspecify.annotations.Nullable;

/** Standard output, or a file that is written whole or not at all. */
public final class Destination {
    private static final int BUFFER = 1 << 16;

    private final @Nullable Path file;
    private final OutputStream standardOutput;
    private final boolean followsLinks;

    /** Writes something to a stream or writer. */
    public interface Filler<T> {
        void fill(T target) throws IOException;
    }

    /** The reader has seen enough, as with {@code | head}. */
    public static final class ClosedPipe extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private Destination(@Nullable Path file, OutputStream standardOutput, boolean followsLinks) {
        this.file = file;
        this.standardOutput = standardOutput;
        this.followsLinks = followsLinks;
    }

    public static Destination standardOutput(OutputStream stream) {
        return new Destination(null, stream, false);
    }

    /** A file that the user named, or standard output for none or {@code -}. It must not be one of the {@code inputs}. */
    public static Destination of(@Nullable String name, List<Path> inputs, OutputStream standardOutput) {
        if (name == null || List.of("-", "/dev/stdout").contains(name)) {
            return standardOutput(standardOutput);
        } else if (name.endsWith("/")) {
            throw Failure.usage("--output " + name + " names a directory; give a file's name");
        }
        Path file = Path.of(name);
        try {
            for (Path input : Files.isRegularFile(file) ? inputs : List.<Path>of()) {
                if (Files.exists(input) && Files.isSameFile(input, file)) {
                    throw Failure.usage("--output " + name + " would replace an input; choose another name");
                }
            }
        } catch (IOException cause) {
            throw Failure.of("cannot write " + name, cause);
        }
        return new Destination(file, standardOutput, true);
    }

    /** A file whose name jobeff chose. A link in its place is replaced, not followed. */
    public static Destination replacing(Path file) {
        return new Destination(file, OutputStream.nullOutputStream(), false);
    }

    /** Makes the file's directory, if there is none. */
    public void makeDirectory() {
        Path directory = file == null ? null : file.getParent();
        try {
            if (directory != null && !Files.isDirectory(directory)) {
                Files.createDirectories(directory);
            }
        } catch (IOException cause) {
            throw Failure.of("cannot make the directory " + directory, cause);
        }
    }

    public void writeText(Filler<Writer> filler) {
        write(stream -> {
            Writer writer = new OutputStreamWriter(stream, UTF_8) {
                /** Large reports come in large pieces, which a string encodes several times faster than a writer. */
                @Override
                public void write(String text) throws IOException {
                    if (text.length() < BUFFER / 8) {
                        super.write(text);
                    } else {
                        flush();
                        stream.write(text.getBytes(UTF_8));
                    }
                }
            };
            filler.fill(writer);
            writer.flush();
        });
    }

    public void write(Filler<OutputStream> filler) {
        try {
            if (file == null) {
                fill(standardOutput, false, filler);
            } else if (followsLinks
                    && Files.exists(file)
                    && (!Files.isRegularFile(file)
                            || file.toString().matches("/dev/stderr|/(dev|proc/self)/fd/\\d+"))) {
                // A descriptor may lead to a log that the shell opened.
                try (OutputStream device = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
                    fill(device, false, filler);
                }
            } else {
                Path target = followsLinks && Files.exists(file) ? file.toRealPath() : file;
                replace(target, file.toString().endsWith(".gz"), filler);
            }
        } catch (IOException cause) {
            if (String.valueOf(cause.getMessage()).contains("Broken pipe")) {
                throw new ClosedPipe();
            }
            throw Failure.of("cannot write " + (file == null ? "the output" : file), cause);
        }
    }

    private static void replace(Path target, boolean gzip, Filler<OutputStream> filler) throws IOException {
        Path draft = target.resolveSibling(
                ".jobeff-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        draft.toFile().deleteOnExit();
        try {
            try (OutputStream stream = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
                if (Files.isRegularFile(target, LinkOption.NOFOLLOW_LINKS)) {
                    keepAccess(target, draft);
                }
                fill(stream, gzip, filler);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void keepAccess(Path old, Path draft) throws IOException {
        for (String attribute : List.of("unix:gid", "unix:uid")) {
            try {
                Files.setAttribute(draft, attribute, Files.getAttribute(old, attribute));
            } catch (FileSystemException notTheCallersToGive) {
                break;
            }
        }
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(old));
    }

    private static void fill(OutputStream stream, boolean gzip, Filler<OutputStream> filler) throws IOException {
        OutputStream buffered = new BufferedOutputStream(gzip ? new GZIPOutputStream(stream, BUFFER) : stream, BUFFER);
        filler.fill(buffered);
        if (gzip) {
            buffered.close();
        } else {
            buffered.flush();
        }
    }

    /** The same, but a new file is its owner's alone. */
    public static Destination replacingPrivately(Path file) {
        try {
            if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
        } catch (IOException cause) {
            throw Failure.of("cannot write " + file, cause);
        }
        return replacing(file);
    }
}
