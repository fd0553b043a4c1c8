package jobeff.history;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.SortedSet;
import jobeff.model.Failure;

/**
 * Writes a history's files. Each is replaced by a rename, so that a reader, a kill or a full disk meets the old one or the new,
 * and nothing between. It keeps its mode, owner and group, and the umask plays no part.
 */
record AtomicFiles(FileAccess newFiles, FileAccess newDirectories) {
    /** Writes a file's content. */
    interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    /** What is new follows the latest day's file and the stricter of its two directories, or else the manifest. With neither, it is private. */
    static AtomicFiles following(DayFiles files) {
        SortedSet<String> days = files.days();
        Path manifest = files.directory().resolve(Manifest.NAME);
        try {
            if (!days.isEmpty() && Files.exists(files.path(days.last()))) {
                Path latest = files.path(days.last());
                FileAccess year = FileAccess.of(requireNonNull(latest.getParent()));
                FileAccess runs = FileAccess.of(files.directory().resolve(DayFiles.RUNS));
                return new AtomicFiles(FileAccess.of(latest), year.allowsMoreThan(runs) ? runs : year);
            }
            FileAccess access = Files.exists(manifest) ? FileAccess.of(manifest) : FileAccess.PRIVATE;
            return new AtomicFiles(access, access.forDirectory());
        } catch (IOException cause) {
            throw Failure.of("cannot read " + files.directory(), cause);
        }
    }

    /** There is one writer, so the draft's name is fixed, and the next write replaces one that a crash left. */
    void replace(Path file, Contents contents) {
        Path draft = file.resolveSibling("." + file.getFileName() + ".draft");
        try {
            createDirectory(requireNonNull(file.toAbsolutePath().getParent()));
            Files.deleteIfExists(draft);
            try (FileChannel channel = FileChannel.open(
                    draft, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), FileAccess.PRIVATE_FILE)) {
                (Files.exists(file) ? FileAccess.of(file) : newFiles).giveTo(draft);
                OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
                contents.writeTo(out);
                out.flush();
                channel.force(true);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException cause) {
            throw Failure.of("cannot write " + file, cause);
        }
    }

    private synchronized void createDirectory(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            createDirectory(requireNonNull(directory.getParent()));
            newDirectories.giveTo(Files.createDirectory(directory, FileAccess.PRIVATE_DIRECTORY));
        }
    }
}
