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
import jobeff.model.Failure;

/** Replaces a file by a rename, so that a reader, a kill or a full disk meets the old one or the new, and nothing between. */
final class AtomicFile {
    private AtomicFile() {}

    /** Writes a file's content. */
    interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    /** There is one writer, so the draft's name is fixed, and the next write replaces one that a crash left. */
    static void replace(Path file, Contents contents) {
        Path draft = file.resolveSibling("." + file.getFileName() + ".draft");
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            Files.deleteIfExists(draft);
            try (FileChannel channel =
                    FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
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
}
