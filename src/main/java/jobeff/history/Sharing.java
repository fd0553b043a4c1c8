package jobeff.history;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.List;
import java.util.stream.Stream;
import jobeff.model.Failure;

/** Who may read a history besides its owner: one group, all, or none. */
public final class Sharing {
    private final FileAccess access;

    private Sharing(FileAccess access) {
        this.access = access;
    }

    public static Sharing with(String readers) {
        return new Sharing(
                switch (readers) {
                    case "none" -> FileAccess.PRIVATE;
                    case "all" -> new FileAccess(0644, null, null);
                    default -> ofGroup(readers);
                });
    }

    private static FileAccess ofGroup(String name) {
        try {
            return new FileAccess(
                    0640,
                    null,
                    FileSystems.getDefault().getUserPrincipalLookupService().lookupPrincipalByGroupName(name));
        } catch (UserPrincipalNotFoundException unknown) {
            throw Failure.usage("--share takes a group, all or none, and there is no group '" + name + "'");
        } catch (IOException cause) {
            throw Failure.of("cannot look up the group " + name, cause);
        }
    }

    /** Changes the directory and the history's own files. Anything else in it stays as it is. */
    void applyTo(Path directory) {
        try {
            access.forDirectory().giveTo(directory);
            for (String name : List.of(
                    DayFiles.RUNS, DayColumns.DIRECTORY, HistoryWriter.LOCK, Manifest.NAME, UnfinishedRuns.NAME)) {
                if (Files.exists(directory.resolve(name))) {
                    applyBelow(directory.resolve(name).toRealPath());
                }
            }
        } catch (IOException cause) {
            throw Failure.of("cannot change who may read " + directory, cause);
        }
    }

    private void applyBelow(Path top) throws IOException {
        try (Stream<Path> paths = Files.walk(top)) {
            for (Path path : paths.toList()) {
                if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                    access.forDirectory().giveTo(path);
                } else if (!Files.isSymbolicLink(path)) {
                    access.giveTo(path);
                }
            }
        }
    }
}
