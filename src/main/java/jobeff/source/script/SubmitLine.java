package jobeff.source.script;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobRequest;
import jobeff.model.Retry;
import jobeff.model.ShellWords;
import org.jspecify.annotations.Nullable;

/**
 * The command that submitted a job, for editing. PBS and Grid Engine keep it without its quotes, so a path or a value with a blank
 * is put together again from the job's record and from the files that exist. Slurm's comes here already read.
 */
public final class SubmitLine {
    private static final int LONGEST_PATH_WORDS = 12;
    private static final int LOOKED_AHEAD_WORDS = 40;
    private static final int SCRIPT_BYTES = 1 << 16;
    private static final Pattern PASSES_SHELL = Pattern.compile("(?m)^#(PBS|\\$).*\\s-V(?!\\S)");
    private static final Pattern SET_BY_QSUB =
            Pattern.compile("(PBS|SGE)_.*|JOB_(ID|NAME)|N(CPUS|SLOTS|HOSTS)|PE_HOSTFILE|QUEUE");
    private static final String NOT_THERE =
            "The script is not there, seen from the job's directory, so check its path.";
    private static final List<String> SCRIPT_ENDINGS =
            List.of("", ".sh", ".sbatch", ".slurm", ".pbs", ".sge", ".qsub", ".job");

    private final Job job;
    private final OptionSyntax syntax;
    private final List<String> words;
    private final List<List<String>> options = new ArrayList<>();
    private final List<String> guesses = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final String program;
    private List<String> command = List.of();
    private @Nullable String directory;
    private @Nullable String assumption;
    private @Nullable File script;

    /**
     * How a submit command takes its options.
     *
     * @param name gives the option that a word starts, without any value that is attached to it
     * @param values gives how many of the words after an option are its values
     * @param runsProgram tells whether an option says that what is run is no script file
     * @param changingDirectory the options that move the job out of the directory that it was submitted in
     */
    public record OptionSyntax(
            UnaryOperator<String> name,
            ToIntFunction<String> values,
            Predicate<List<String>> runsProgram,
            Set<String> changingDirectory) {}

    /** {@code line} is null where it was not recorded. */
    public SubmitLine(Job job, @Nullable String line, String usualProgram, OptionSyntax syntax) {
        this.job = job;
        this.syntax = syntax;
        words = List.of(requireNonNullElse(line, usualProgram).split(" ", -1));
        program = usualProgram;
        String recorded = job.text(Field.WORKDIR);
        directory = recorded != null && recorded.startsWith("/") ? recorded : null;
        if (line == null) {
            guessFromName();
        } else {
            read();
        }
        if (directory == null) {
            guesses.add("The directory was not recorded, so run this where you submitted the job.");
        }
    }

    /** A line that has been read: {@code command} starts with the script, if the program {@code takesScript}. */
    public SubmitLine(
            Job job,
            String program,
            List<List<String>> read,
            List<String> command,
            boolean takesScript,
            OptionSyntax syntax) {
        this(job, program, program, syntax);
        for (List<String> option : read) {
            options.add(new ArrayList<>(option));
            noteChangeOfDirectory(option);
        }
        this.command = command;
        if (takesScript && !command.isEmpty()) {
            findScript(command.get(0));
        }
    }

    private void guessFromName() {
        String name = job.text(Field.NAME);
        String found = name == null
                ? null
                : SCRIPT_ENDINGS.stream()
                        .map(ending -> name + ending)
                        .filter(file -> isScript(file(file)))
                        .findFirst()
                        .orElse(null);
        if (found != null
                || (name != null
                        && !List.of("wrap", "sbatch", "allocation", "STDIN", "interactive")
                                .contains(name))) {
            command = List.of(requireNonNullElse(found, name));
            script = found == null ? null : file(found);
            guesses.add("The script is guessed from the job's name" + (found == null ? "" : ", and is there")
                    + ". The command line was not recorded, so add any options and arguments that it had.");
        }
    }

    private void read() {
        int at = 1;
        while (at < words.size()) {
            String word = words.get(at);
            if (word.startsWith("-") && word.length() > 1) {
                at = readOption(at);
                if (word.equals("--")) {
                    break;
                }
            } else if (!options.isEmpty() && scriptEnd(at) < 0 && !runsProgram() && scriptFollows(at)) {
                extendLastValue(at, ++at);
            } else {
                break;
            }
        }
        if (at < words.size()) {
            readCommand(at, !runsProgram());
        }
    }

    private boolean runsProgram() {
        return options.stream().anyMatch(syntax.runsProgram());
    }

    /** Returns where the next option starts. */
    private int readOption(int at) {
        int end = Math.min(words.size(), at + 1 + syntax.values().applyAsInt(words.get(at)));
        options.add(new ArrayList<>(words.subList(at, end)));
        for (Field field : List.of(Field.NAME, Field.COMMENT, Field.WORKDIR, Field.OUTPUT_PATH, Field.ERROR_PATH)) {
            String text = requireNonNullElse(job.text(field), "");
            int last = end + text.split(" ", -1).length - 1;
            if (last > end && last <= words.size() && joined(end - 1, last).endsWith(text)) {
                extendLastValue(end, last);
                end = last;
                break;
            }
        }
        noteChangeOfDirectory(options.get(options.size() - 1));
        return end;
    }

    /** The record has only the directory that the job ran in. */
    public void noteChangeOfDirectory(List<String> option) {
        if (directory == null
                || !syntax.changingDirectory().contains(syntax.name().apply(option.get(0)))) {
            return;
        }
        String change = value(option);
        String tail = "/" + change.replaceAll("^\\./|/+$", "");
        if (!change.startsWith("/") && directory.endsWith(tail)) {
            directory = directory.substring(0, Math.max(1, directory.length() - tail.length()));
        } else if (!change.equals(".")) {
            assumption = "The job changed its directory, so where it was submitted is not recorded. This assumes "
                    + directory + ".";
            guesses.add(assumption);
        }
    }

    private void extendLastValue(int from, int to) {
        List<String> option = options.get(options.size() - 1);
        option.set(option.size() - 1, option.get(option.size() - 1) + " " + joined(from, to));
    }

    private String joined(int from, int to) {
        return String.join(" ", words.subList(from, to));
    }

    /** Where the path of a script that starts at this word ends, or -1: a file that exists, or else one with the job's name. */
    private int scriptEnd(int at) {
        int most = Math.min(words.size(), at + LONGEST_PATH_WORDS);
        return IntStream.rangeClosed(at + 1, most)
                .filter(end -> file(joined(at, end)).isFile())
                .max()
                .orElseGet(() -> IntStream.rangeClosed(at + 1, most)
                        .filter(end -> new File(joined(at, end)).getName().equals(job.text(Field.NAME))
                                && (end == at + 1 || !isScript(file(words.get(end - 1)))))
                        .findFirst()
                        .orElse(-1));
    }

    private boolean scriptFollows(int at) {
        return IntStream.range(at + 1, Math.min(words.size(), at + LOOKED_AHEAD_WORDS))
                .anyMatch(start -> scriptEnd(start) > 0 && isScript(file(joined(start, scriptEnd(start)))));
    }

    private void readCommand(int at, boolean isFile) {
        int end = isFile ? Math.max(at + 1, scriptEnd(at)) : at + 1;
        String path = joined(at, end);
        command = Stream.concat(Stream.of(path), words.subList(end, words.size()).stream())
                .toList();
        if (isFile) {
            findScript(path);
        }
        if (command.size() > 2 || (isFile && command.size() > 1 && scriptEnd(at) < 0)) {
            guesses.add("Quotes were not recorded, so put them back around any path or argument that has a blank.");
        }
    }

    private void findScript(String path) {
        script = file(path).isFile() ? file(path) : null;
        if (script != null || directory == null) {
            return;
        }
        if (!new File(directory).canRead()) {
            script = assumption == null || path.startsWith("/") ? file(path) : null;
            return;
        }
        if (assumption == null || path.startsWith("/")) {
            guesses.add(NOT_THERE);
            return;
        }
        // The script's path starts from where the job was submitted, so that was elsewhere.
        guesses.remove(assumption);
        guesses.add("The job changed its directory, so where it was submitted is not recorded. Run this there.");
        directory = null;
    }

    /** A path as seen from the directory that the job ran in. */
    public static File file(Job job, String path) {
        String ranIn = job.text(Field.WORKDIR);
        return path.startsWith("/") || ranIn == null ? new File(path) : new File(ranIn, path);
    }

    private File file(String path) {
        return path.startsWith("/") || directory == null ? new File(path) : new File(directory, path);
    }

    public static boolean isScript(File file) {
        return head(file, 1).equals("#");
    }

    private static String head(File file, int bytes) {
        if (!file.isFile()) {
            return "";
        }
        try (InputStream stream = new FileInputStream(file)) {
            return new String(stream.readNBytes(bytes), StandardCharsets.ISO_8859_1);
        } catch (IOException unreadable) {
            return "";
        }
    }

    /** Null where the file is known to be gone, or the record does not show its directory. */
    public @Nullable File script() {
        try {
            return script != null && script.isAbsolute() ? script.getCanonicalFile() : null;
        } catch (IOException noValidPath) {
            return null;
        }
    }

    /** The first of some variables that the script's commands use, other than to print it. */
    public @Nullable String firstUsed(Pattern variables) {
        return scriptText()
                .lines()
                .filter(line -> !line.matches("\\s*(#.*|(echo|printf)\\s[^;|&`>]*(>&2\\s*)?)"))
                .flatMap(line -> variables.matcher(line).results())
                .map(MatchResult::group)
                .findFirst()
                .orElse(null);
    }

    /** Looks for a script that itself moved the job down to its directory. {@code change} gives the one that a script's text names. */
    public void findScriptAbove(UnaryOperator<String> change) {
        if (script != null
                || directory == null
                || command.isEmpty()
                || command.get(0).startsWith("/")) {
            return;
        }
        for (File above = new File(directory).getParentFile(); above != null; above = above.getParentFile()) {
            File found = new File(above, command.get(0));
            if (new File(above, change.apply(head(found, SCRIPT_BYTES))).equals(new File(directory))) {
                script = found;
                guesses.remove(NOT_THERE);
                return;
            }
        }
    }

    /** The start of the script, or nothing where it cannot be read. */
    public String scriptText() {
        return script == null ? "" : head(script, SCRIPT_BYTES);
    }

    /** Whether the file has not been written since the job was submitted. */
    public boolean scriptIsAsSubmitted() {
        return script != null && script.isFile() && !JobRequest.editedSince(job, script);
    }

    /** Whether it is known what to run. */
    public boolean hasCommand() {
        return !command.isEmpty();
    }

    /** What the job is given to do: its script and arguments, and the values of the options that pass it text. */
    public List<String> work(String... passing) {
        return Stream.concat(values(passing).stream(), command.stream()).toList();
    }

    /** The variables that a qsub job's script reads, and that may have come from the shell through -V or a -v with no value. */
    public List<String> variablesFromShell() {
        List<String> named = List.of(String.join(",", values("-v")).split(",", -1));
        boolean all =
                !values("-V").isEmpty() || PASSES_SHELL.matcher(scriptText()).find();
        return new ScriptInputs(scriptText())
                .variables(String.join(",", named)).stream()
                        .filter(name -> all ? !SET_BY_QSUB.matcher(name).matches() : named.contains(name))
                        .toList();
    }

    private String value(List<String> option) {
        String first = option.get(0);
        if (option.size() > 1) {
            return option.get(1);
        }
        return first.startsWith("--")
                ? first.replaceFirst("^[^=]*=?", "")
                : first.substring(Math.min(2, first.length()));
    }

    /** The values that any of these options were given, in order. */
    public List<String> values(String... names) {
        return options.stream()
                .filter(option -> List.of(names).contains(syntax.name().apply(option.get(0))))
                .map(this::value)
                .toList();
    }

    public void drop(String... names) {
        options.removeIf(option -> List.of(names).contains(syntax.name().apply(option.get(0))));
    }

    /** Drops the items of an option's comma-separated lists, as in {@code -l a=1,b=2}, whose key is {@code unwanted}. */
    public void dropItems(String name, Predicate<String> unwanted) {
        for (List<String> option : List.copyOf(options)) {
            if (syntax.name().apply(option.get(0)).equals(name)) {
                String kept = Stream.of(value(option).split(",", -1))
                        .filter(item -> !unwanted.test(item.split("=", -1)[0]))
                        .collect(Collectors.joining(","));
                option.clear();
                option.addAll(kept.isEmpty() ? List.of() : List.of(name, kept));
            }
        }
        options.removeIf(List::isEmpty);
    }

    /** Adds an option after the others. */
    public void add(String... option) {
        boolean ended = !options.isEmpty() && options.get(options.size() - 1).equals(List.of("--"));
        options.add(options.size() - (ended ? 1 : 0), new ArrayList<>(List.of(option)));
    }

    public void guess(String sentence) {
        guesses.add(sentence);
    }

    public void note(String sentence) {
        notes.add(sentence);
    }

    /** Replaces the words after the script. */
    public void setArguments(List<String> arguments) {
        command = Stream.concat(command.stream().limit(1), arguments.stream()).toList();
    }

    public Retry.ShellCommand finished() {
        return forEach("", List.of());
    }

    /** The command, once for each value of an option. */
    public Retry.ShellCommand forEach(String option, List<String> values) {
        List<String> rest = new ArrayList<>();
        options.forEach(rest::addAll);
        for (int at = 0; at < command.size(); at++) {
            // A script whose name starts with a dash would be read as an option.
            rest.add((at == 0 && command.get(at).startsWith("-") ? "./" : "") + command.get(at));
        }
        String start = directory == null ? "" : "cd " + ShellWords.quoted(directory) + " && ";
        String arguments = " " + ShellWords.line(rest);
        String submit = switch (values.size()) {
            case 0 -> program + arguments;
            case 1 -> program + " " + option + " " + ShellWords.quoted(values.get(0)) + arguments;
            default ->
                "for tasks in " + ShellWords.line(values) + "; do " + program + " " + option + " $tasks" + arguments
                        + "; done";
        };
        return new Retry.ShellCommand(start + submit, List.copyOf(guesses), List.copyOf(notes));
    }
}
