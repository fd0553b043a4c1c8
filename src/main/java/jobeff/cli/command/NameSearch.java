package jobeff.cli.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Glob;
import jobeff.analysis.Groups;
import jobeff.analysis.RunFilter;
import jobeff.analysis.Selection;
import jobeff.analysis.Tally;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.engine.Engine;
import jobeff.model.Dialect;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.source.Diagnostics;
import jobeff.spelling.Spelling;

/** Finds jobs by a name, a pattern of names, or their script. */
final class NameSearch {
    private static final Set<Field> FIELDS =
            Set.of(Field.NAME, Field.COMMENT, Field.PROGRAM, Field.SUBMIT_LINE, Field.WORKDIR);

    /** A week is quick to ask for, and most often enough. */
    private static final List<Integer> DAYS = List.of(7, 90);

    private final Map<String, Predicate<Run>> tests = new LinkedHashMap<>();
    private final Subcommand command;

    NameSearch(List<String> names, Subcommand command) {
        this.command = command;
        names.forEach(name -> tests.put(name, test(name)));
    }

    private static Predicate<Run> test(String name) {
        Glob pattern = new Glob(List.of(name));
        Path path = Path.of(name);
        String file = String.valueOf(path.getFileName());
        Predicate<Run> named = run -> pattern.matches(run.text(Field.NAME)) || name.equals(Workload.nameOf(run));
        Predicate<Run> submitted = run -> {
            String line = " " + requireNonNullElse(run.text(Field.SUBMIT_LINE), "") + " ";
            return line.contains(" " + file + " ") || line.contains("/" + file + " ");
        };
        if (!ScriptFile.isScript(path)) {
            return name.contains(".")
                    ? named.or(run -> file.matches(".*\\.(sh|sbatch|slurm|pbs|sge|job)") && submitted.test(run))
                    : named;
        }
        ScriptFile script = new ScriptFile(path);
        Map<Dialect, Optional<String>> given = Collections.synchronizedMap(new HashMap<>());
        RunsOfScript runs = new RunsOfScript(path);
        // Scripts often share a job name, so that counts only where the command line is not known.
        return named.or(submitted.and(run -> !runs.isOfAnother(run)))
                .or(run -> run.text(Field.SUBMIT_LINE) == null
                        && given.computeIfAbsent(
                                        run.id().dialect(), dialect -> Optional.ofNullable(script.jobName(dialect)))
                                .filter(own -> own.equals(run.text(Field.NAME)))
                                .isPresent());
    }

    /** Answers for the jobs that have one of the names. {@code engines} gives an engine whose selection is narrowed as it is told. */
    <T extends Tally<T>, R> Answer<R> answer(
            Function<UnaryOperator<Selection>, Engine> engines, Analysis<T, R> analysis) {
        if (tests.isEmpty()) {
            return engines.apply(UnaryOperator.identity()).answer(analysis);
        }
        RunFilter filter = new RunFilter(
                "matching name", FIELDS, false, run -> tests.values().stream().anyMatch(test -> test.test(run.run())));
        boolean widening = command.source.live() && !command.window.given();
        String missing = tests.keySet().iterator().next();
        Engine engine = null;
        for (int days : widening ? DAYS : List.of(0)) {
            if (widening) {
                command.window.days.set((double) days);
            }
            Answer<Map.Entry<R, Set<String>>> answer;
            try {
                engine = engines.apply(selection -> selection.with(filter));
                answer = engine.answer(
                        analysis.with(new Analysis<>(FIELDS, Unseen::new, scan -> scan.tally().names), Map::entry));
            } catch (Failure failure) {
                throw command.source.live() && !failure.isUsage() ? unanswered(missing, failure) : failure;
            }
            if (answer.result().getValue().isEmpty()) {
                return answer.with(answer.result().getKey());
            }
            missing = answer.result().getValue().iterator().next();
        }
        throw unknown(
                missing,
                widening ? "no job of the last " + DAYS.get(DAYS.size() - 1) + " days" : "no selected job",
                names(requireNonNull(engine), filter));
    }

    /** The word may well be a mistyped command or file, which a scheduler's trouble must not hide. */
    private static Failure unanswered(String name, Failure cause) {
        if (Files.exists(Path.of(name))) {
            return cause;
        }
        Failure unknown = unknown(name, "", List.of());
        String text = unknown.text() + ". Jobs of that name could not be looked for: " + cause.text();
        return unknown.isUsage() ? Failure.usage(text) : Failure.of(text);
    }

    private static List<String> names(Engine engine, RunFilter filter) {
        return engine
                .about(engine.request().selection().without(filter), Set.of(), new Diagnostics())
                .answer(Groups.analysis(
                        List.of(Dimension.NAME), engine.request().zone()))
                .result()
                .stream()
                .map(group -> group.values().get(0))
                .filter(Objects::nonNull)
                .toList();
    }

    /** {@code searched} is a phrase such as "no selected job", or empty if none was looked for. */
    static Failure unknown(String name, String searched, List<String> jobNames) {
        String suggestion = Spelling.suggest(
                name,
                Stream.concat(jobNames.stream(), CommandName.words().stream()).toList());
        String rest = (searched.isEmpty() ? "" : ", and " + searched + " has that name") + suggestion;
        if (Files.exists(Path.of(name))) {
            return Failure.of(name + " is a job script, but " + searched + " was submitted from it");
        }
        return name.contains("/") || name.contains(".")
                ? Failure.of("cannot read " + name + ": no such file or directory" + rest)
                : Failure.usage("'" + name + "' is not a command, job id, file or directory" + rest
                        + (suggestion.isEmpty() ? "; for a user's jobs, use --user" : ""));
    }

    /** The names that no run has had yet. */
    private final class Unseen implements Tally<Unseen> {
        private final Set<String> names = new LinkedHashSet<>(tests.keySet());

        @Override
        public void add(RunRow row) {
            Run run = row.run();
            names.removeIf(name -> requireNonNull(tests.get(name)).test(run));
        }

        @Override
        public void merge(Unseen later) {
            names.retainAll(later.names);
        }
    }
}
