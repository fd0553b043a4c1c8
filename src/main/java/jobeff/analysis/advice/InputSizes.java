package jobeff.analysis.advice;

import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The size of the largest file that a job's argument stands for: itself, one in it, or one such as {@code oak.fq} for {@code oak}. */
final class InputSizes {
    /** A size costs a call to the file system. */
    private static final int MOST_FILES = 100;

    private final Map<File, Long> sizes = new HashMap<>();
    private final Map<File, SortedSet<String>> listings = new HashMap<>();

    /** Zero where the argument stands for no file. {@code directory} is where the job runs. */
    long of(String argument, @Nullable String directory) {
        if (argument.isEmpty() || (!argument.startsWith("/") && directory == null)) {
            return 0;
        }
        return sizes.computeIfAbsent(
                argument.startsWith("/") ? new File(argument) : new File(directory, argument),
                named -> files(named)
                        .limit(MOST_FILES)
                        .filter(File::isFile)
                        .mapToLong(File::length)
                        .max()
                        .orElse(0));
    }

    private Stream<File> files(File named) {
        File above = named.getParentFile();
        if (named.isFile() || above == null) {
            return Stream.of(named);
        }
        if (named.isDirectory()) {
            return names(named).stream().map(name -> new File(named, name));
        }
        return Stream.of(".", "_")
                .map(separator -> named.getName() + separator)
                .flatMap(stem -> names(above).tailSet(stem).stream().takeWhile(name -> name.startsWith(stem)))
                .map(name -> new File(above, name));
    }

    private SortedSet<String> names(File directory) {
        return listings.computeIfAbsent(directory, absent -> {
            String[] names = directory.list();
            return new TreeSet<>(names == null ? List.of() : List.of(names));
        });
    }
}
