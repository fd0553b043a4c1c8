package jobeff.cli.compat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Failure;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** Output files by the id in their names, under reportseff's rule or an sbatch pattern. */
final class ReportseffFiles {
    private final Pattern names;
    private final Map<String, Path> byId = new LinkedHashMap<>();

    ReportseffFiles(@Nullable String pattern) {
        names = Pattern.compile(pattern == null ? ".*?[_-](\\d{1,15}(?:_\\d{1,10})?)(?:\\.out)?" : expression(pattern));
    }

    private static String expression(String pattern) {
        String id = Stream.of("%j", "%A_%a", "%A")
                .filter(pattern::contains)
                .findFirst()
                .orElseThrow(() -> Failure.usage("--slurm-format must hold %j, %A or %A_%a"));
        UnaryOperator<String> loose = part ->
                Stream.of(part.split("(%\\d*[^%])+", -1)).map(Pattern::quote).collect(Collectors.joining(".*?"));
        int at = pattern.indexOf(id);
        return loose.apply(pattern.substring(0, at))
                + (id.length() > 2 ? "(\\d{1,15}_\\d{1,10})" : "(\\d{1,15})")
                + loose.apply(pattern.substring(at + id.length()));
    }

    void add(Path file) {
        Matcher name = names.matcher(String.valueOf(file.getFileName()));
        if (name.matches()) {
            byId.put(name.group(1), file);
        }
    }

    void addAll(Path directory) {
        try (Stream<Path> files = Files.list(directory)) {
            files.filter(Files::isRegularFile).sorted().forEach(this::add);
        } catch (IOException cause) {
            throw Failure.of("cannot list " + directory, cause);
        }
        if (byId.isEmpty()) {
            throw Failure.of(directory.toAbsolutePath().normalize()
                    + " holds no output files; for other names than slurm-123.out, give --slurm-format");
        }
    }

    Set<String> ids() {
        return byId.keySet();
    }

    @Nullable
    Path of(Run run) {
        return byId.getOrDefault(
                run.id().label(), byId.get(Long.toString(run.job().rawId())));
    }
}
