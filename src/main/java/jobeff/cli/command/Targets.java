package jobeff.cli.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.cli.source.Schedulers;
import jobeff.cli.source.Sources;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import jobeff.model.Settings;
import jobeff.source.Diagnostics;
import jobeff.source.FileTree;
import jobeff.source.SavedFiles;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;
import jobeff.source.workflow.WorkflowEngines;
import org.jspecify.annotations.Nullable;

/** Sorts a command's arguments into job ids, jobs' output files, directories of those, accounting data, and what may name jobs. */
final class Targets {
    private static final Pattern OUTPUT =
            Pattern.compile("(?:(.*?)[-_.]o?)??(\\d{1,10})(?:_(\\d{1,7}))?(\\.out|\\.err|\\.log)?");

    private final Subcommand options;
    private final Set<JobSelector> fromDirectories = new HashSet<>();

    private final List<String> names = new ArrayList<>();

    private Targets(Subcommand options) {
        this.options = options;
    }

    /** Adds them to the options, and returns the jobs that were only guessed from a directory's file names. */
    static Set<JobSelector> add(List<String> arguments, Subcommand options) {
        Targets targets = addAllButNames(arguments, options);
        targets.takeTasks();
        if (targets.names.isEmpty()) {
            return targets.guessed();
        }
        String name = targets.names.get(0);
        throw Files.exists(Path.of(name))
                ? Failure.of(
                        name + " is neither a job's output file nor accounting data. If it is a job script, give it to"
                                + " 'jobeff report' or 'jobeff advise --script'")
                : NameSearch.unknown(name, "", List.of());
    }

    static Targets addAllButNames(List<String> arguments, Subcommand options) {
        Targets targets = new Targets(options);
        arguments.forEach(targets::take);
        return targets;
    }

    Set<JobSelector> guessed() {
        return fromDirectories;
    }

    /** Job scripts, and the arguments that mean nothing else. */
    List<String> names() {
        return names;
    }

    private void take(String argument) {
        List<String> ids = List.of(argument.split(",", -1));
        if (ids.stream().allMatch(id -> Schedulers.selector(id) != null || WorkflowEngines.isHash(id))) {
            options.selection.jobs.addAll(ids);
            return;
        }
        Path path = Path.of(argument);
        String id = path.getFileName() == null ? null : idOf(path.getFileName().toString());
        if (Files.isDirectory(path)) {
            takeDirectory(path);
        } else if (id != null && (path.getFileName().toString().startsWith("slurm-") || !accounting(path))) {
            options.selection.jobs.add(id);
            options.outputFiles.put(id, path);
        } else if (argument.equals("-") || (Files.exists(path) && !ScriptFile.isScript(path))) {
            options.source.paths.add(argument);
        } else {
            names.add(argument);
        }
    }

    /** A workflow's task may have any text for an id, so that is looked for only in a workflow's records. */
    private void takeTasks() {
        List<String> tasks =
                names.stream().filter(name -> !Files.exists(Path.of(name))).toList();
        if (!tasks.isEmpty()
                && options instanceof JobCommand
                && options.source.paths.stream().map(Path::of).anyMatch(Targets::ofWorkflow)) {
            options.selection.jobs.addAll(tasks);
            options.selection.tasks.addAll(tasks);
            names.removeAll(tasks);
        }
    }

    private static boolean ofWorkflow(Path path) {
        List<SavedFormat> formats = new WorkflowEngines().formats(plainText());
        return FileTree.below(path, new Diagnostics()).stream().anyMatch(file -> SavedFiles.recognised(file, formats));
    }

    private void takeDirectory(Path directory) {
        List<Path> outputs;
        try (Stream<Path> files = Files.list(directory)) {
            outputs = files.filter(file -> idOf(file.getFileName().toString()) != null && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        } catch (IOException cause) {
            throw Failure.of("cannot list " + directory, cause);
        }
        if (outputs.stream().limit(3).allMatch(Targets::accounting)) {
            options.source.paths.add(directory.toString());
            return;
        }
        for (Path file : outputs) {
            String id = requireNonNull(idOf(file.getFileName().toString()));
            options.selection.jobs.add(id);
            fromDirectories.add(Schedulers.selector(id));
        }
    }

    /** The job in a name such as {@code slurm-123_4.out} or {@code align_123.out}. */
    private static @Nullable String idOf(String name) {
        Matcher parts = OUTPUT.matcher(name);
        if (!parts.matches() || (parts.group(1) == null && parts.group(4) == null)) {
            return null;
        }
        String task = parts.group(3);
        // In run_2_48100.out the 2 is part of the name; arrays have longer ids than tasks.
        boolean array = task != null
                && ("slurm".equals(parts.group(1)) || parts.group(2).length() >= task.length());
        return array ? parts.group(2) + "_" + task : requireNonNullElse(task, parts.group(2));
    }

    static boolean accounting(Path file) {
        return Files.isRegularFile(file) && SavedFiles.recognised(file, Sources.formats(plainText()));
    }

    private static TextOptions plainText() {
        return new TextOptions(List.of(), null, ZoneOffset.UTC, Settings.DEFAULT, 1, TextOptions.BLOCK_BYTES);
    }
}
