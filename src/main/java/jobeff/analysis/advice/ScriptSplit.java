package jobeff.analysis.advice;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.RunStore;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** Divides one workload's runs by the script that they were submitted from, since every project has its own {@code run.sh}. */
final class ScriptSplit {
    /** More scripts than this were written by a program, for the same work. */
    private static final int MOST_SCRIPTS = 12;

    /** Each look at files is slow on a cluster's file system, and a report may cover thousands of workloads. */
    private static final int MOST_FRUITLESS_LOOKS = 8;

    /** A command in this directory that has this word submits this script, whatever its options and arguments. */
    private record ScriptWord(@Nullable String directory, String word, File script) {}

    private final List<ScriptWord> scriptWords = new ArrayList<>();
    private final Map<File, List<Sample>> byScript = new LinkedHashMap<>();
    private int fruitlessLooks;

    private ScriptSplit() {}

    /** Empty where the runs stay together. Each group has its runs in their old order. */
    static Map<ScriptGroup, List<Sample>> of(List<Sample> samples, RunStore store) {
        long first = samples.get(0).command();
        return samples.stream().allMatch(run -> run.command() == first)
                ? Map.of()
                : new ScriptSplit().divide(samples, store);
    }

    private Map<ScriptGroup, List<Sample>> divide(List<Sample> samples, RunStore store) {
        Map<Long, Optional<File>> byCommand = new HashMap<>();
        // The latest scripts are the likeliest to be still there.
        for (int place = samples.size() - 1; place >= 0; place--) {
            Sample run = samples.get(place);
            byCommand
                    .computeIfAbsent(run.command(), absent -> Optional.ofNullable(script(store.find(run.handle()))))
                    .ifPresent(script -> byScript.computeIfAbsent(script, absent -> new ArrayList<>())
                            .add(run));
            if (byScript.size() > MOST_SCRIPTS || (byScript.isEmpty() && fruitlessLooks == MOST_FRUITLESS_LOOKS)) {
                return Map.of();
            }
        }
        Map<File, ScriptGroup> apart = apart();
        if (byScript.size() < 2 || apart.isEmpty()) {
            return Map.of();
        }
        return samples.stream()
                .collect(Collectors.groupingBy(
                        run -> byCommand
                                .getOrDefault(run.command(), Optional.empty())
                                .map(apart::get)
                                .orElse(ScriptGroup.REST),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    private @Nullable File script(Run run) {
        String directory = run.text(Field.WORKDIR);
        List<String> words =
                List.of(requireNonNullElse(run.text(Field.SUBMIT_LINE), "").split(" ", -1));
        for (ScriptWord known : scriptWords) {
            if (Objects.equals(known.directory(), directory) && known.word().equals(wordFor(known.script(), words))) {
                return known.script();
            }
        }
        if (fruitlessLooks == MOST_FRUITLESS_LOOKS) {
            return null;
        }
        File script = JobRequest.of(run.job()).script(run.job());
        String word = script == null ? null : wordFor(script, words);
        if (script != null && word != null) {
            scriptWords.add(new ScriptWord(directory, word, script));
        } else if (script == null || byScript.containsKey(script)) {
            fruitlessLooks++;
        }
        return script;
    }

    private static @Nullable String wordFor(File script, List<String> words) {
        return words.stream()
                .filter(word -> new File(word).getName().equals(script.getName()))
                .findFirst()
                .orElse(null);
    }

    /** Several scripts stay together if their paths differ only in numbers, or if each has run too seldom to be judged alone. */
    private Map<File, ScriptGroup> apart() {
        Map<String, List<File>> series = byScript.keySet().stream()
                .collect(Collectors.groupingBy(script -> Workload.withoutNumbers(script.getPath())));
        List<File> single = series.values().stream()
                .filter(scripts -> scripts.size() < Policy.FEWEST_RUNS)
                .flatMap(List::stream)
                .toList();
        List<File> seldom = single.stream()
                .filter(script -> byScript.getOrDefault(script, List.of()).size() < Policy.FEWEST_RUNS)
                .toList();
        int shared = sharedDirectory(byScript.keySet()).length();
        return single.stream()
                .filter(script -> seldom.size() < Policy.FEWEST_RUNS || !seldom.contains(script))
                .collect(Collectors.toMap(
                        Function.identity(),
                        script -> new ScriptGroup(script, script.getPath().substring(shared))));
    }

    private static String sharedDirectory(Collection<File> scripts) {
        return scripts.stream()
                .limit(1)
                .flatMap(first -> Stream.iterate(first.getParentFile(), Objects::nonNull, File::getParentFile))
                .map(above -> above + File.separator)
                .filter(above ->
                        scripts.stream().allMatch(script -> script.getPath().startsWith(above)))
                .findFirst()
                .orElse("");
    }
}
