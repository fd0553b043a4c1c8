package jobeff.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.model.Failure;
import jobeff.model.WarningCode;

/** The files below a directory, in order. Links are followed, each file is listed once, and hidden names are left out. */
public final class FileTree {
    private final Set<Path> seen = new HashSet<>();
    private final List<Path> files = new ArrayList<>();
    private final Diagnostics diagnostics;

    private FileTree(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    public static List<Path> below(Path directory, Diagnostics diagnostics) {
        FileTree tree = new FileTree(diagnostics);
        tree.visit(directory);
        return tree.files;
    }

    private void visit(Path path) {
        if (!Files.exists(path)) {
            diagnostics.warn(WarningCode.UNREAD_FILE, path + " is a link to nothing");
            return;
        }
        try {
            if (!seen.add(path.toRealPath())) {
                return;
            } else if (Files.isRegularFile(path)) {
                files.add(path.normalize());
            } else if (Files.isDirectory(path)) {
                try (Stream<Path> entries = Files.list(path)) {
                    entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                            .sorted()
                            .toList()
                            .forEach(this::visit);
                }
            }
        } catch (IOException cause) {
            throw Failure.of("cannot list " + path, cause);
        }
    }
}
