package jobeff.source.script;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import org.jspecify.annotations.Nullable;

/** The counts and sizes that a script's commands spell out, and that do not follow its request by themselves. */
public final class ScriptBody {
    /** A JVM needs memory beside its heap. */
    public static final double HEAP_ROOM = 1.1;

    private static final String OPTION = "(?<![\\w-])";
    private static final String VALUE =
            "[\"']?(?<value>\\d{1,12}+(?:\\.\\d++)?+[A-Za-z]{0,2}+(?![\\w:/.-])|[$`][^\\s\"']*+)";
    private static final String LAUNCHER = "mpirun|mpiexec|orterun|srun|aprun|ibrun|jsrun|charmrun";

    /** A launcher's own options end at its program, which is the first word that is no option and follows none. */
    private static final Pattern LAUNCH = Pattern.compile(OPTION + "(?:" + LAUNCHER
            + ")(?:\\.\\w++)?+(?:\\s++(?:--?g?(?:mca|env)\\s++\\S++|-\\S++)(?:\\s++[^-\\s./]\\S*+)?+)*+");

    private static final Pattern LAUNCHER_NAME = Pattern.compile(OPTION + "(?:" + LAUNCHER + ")(?![\\w-])");

    private static final Pattern ASSIGNMENT =
            Pattern.compile("^\\s*+(?:(?:export|readonly|local)\\s++)?(\\w++)\\s*+=\\s*+[\"']?([^\\s\"';]{1,200}+)");
    private static final Pattern VARIABLE = Pattern.compile("\\$[{(]?(\\w++)[})]?");
    private static final Pattern FROM_SCHEDULER =
            Pattern.compile("(?i)SLURM_|PBS_|NSLOTS|NCPUS|request_?(?:cpus|memory)|\\bnproc\\b");

    /** Quoted text, which may hold a # or a semicolon, or else the end of a command. */
    private static final Pattern SEPARATOR = Pattern.compile("\"[^\"]*+\"|'[^']*+'|(?<!\\S)#.*|[;|&]");

    private static final Pattern ONLY_PRINTS = Pattern.compile("\\s*+(?:echo|printf)\\s");

    /** Programs whose -t, -p, -j and the like count no threads, or that ask for another job. */
    private static final Pattern OTHER_MEANING = Pattern.compile(OPTION
            + "(?:sbatch|qsub|salloc|ssh|scp|read|mkdir|ps|nc|join|flock|timeout|ulimit|tar|" + LAUNCHER + ")\\s");

    private static final List<OptionPattern> OF_LAUNCHERS = List.of(
            OptionPattern.of(Purpose.RANKS, "(?:--?np?|-N|--?ppn|--?npernode|--ntasks(?:-per-node)?)[=\\s]*+", 1),
            OptionPattern.of(Purpose.STEP_CPUS, "(?:-c|--cpus-per-task)[=\\s]*+", 1));
    private static final OptionPattern ONE_STEP = OptionPattern.of(Purpose.STEP_MEMORY, "--mem[=\\s]++", Amount.MIB);
    private static final OptionPattern PARALLEL_STEP =
            OptionPattern.of(Purpose.PARALLEL_STEP_MEMORY, "--mem(?:-per-cpu)?[=\\s]++", Amount.MIB);

    /** A command that is sent to the background, or a program that starts several at once. */
    private static final Pattern IN_PARALLEL =
            Pattern.compile("(?m)^(?!\\h*+#).*?(?:(?<![&>|<])&(?![&>])|" + OPTION + "(?:parallel|xargs)\\s)");

    private static final List<OptionPattern> OF_PROGRAMS = List.of(
            OptionPattern.of(
                    Purpose.HEAP, "(?:-J)?(?:-Xm[sx]|-XX:(?:Max|Initial)HeapSize=)|--driver-memory[=\\s]++", 1),
            OptionPattern.of(Purpose.THREADS, "(?i:\\w{0,40}(?:threads?|nprocs?(?:shared)?|n_?cores|n_?jobs))=", 1),
            OptionPattern.of(
                    Purpose.THREADS,
                    "--?(?i:[\\w-]{0,20}threads?n?|(?:n|num[_-]?|local)?(?:cpus?|cores|procs?|processes|jobs|workers)|parallel|nt(?:omp)?)[=\\s]++",
                    1),
            OptionPattern.of(Purpose.THREADS, "-@\\s*+", 1),
            OptionPattern.of(
                    Purpose.BUFFER,
                    "(?:-[Sm]\\s*+|--?(?i:buffer-size|(?:max[_-]?)?mem(?:ory)?)[=\\s]++|%(?i:mem)=)",
                    0),
            OptionPattern.of(Purpose.BUFFER, "--limit\\w{1,20}RAM\\s++", 1));
    private static final OptionPattern SHORT_THREADS = OptionPattern.of(Purpose.THREADS, "-[tTpPj]\\s*+", 1);

    private final Map<String, String> variables = new HashMap<>();
    private final List<Literal> literals = new ArrayList<>();
    private final OptionPattern stepMemory;

    public enum Purpose {
        RANKS,
        STEP_CPUS,
        STEP_MEMORY,
        /** Of a step that runs beside others, whose number the script does not show. */
        PARALLEL_STEP_MEMORY,
        HEAP,
        THREADS,
        BUFFER
    }

    /** {@code amount} is a count or bytes, and unknown where it comes from a variable that the script does not plainly set. */
    public record Literal(Purpose purpose, int line, String text, long amount) {
        public boolean limitsStepMemory() {
            return purpose == Purpose.STEP_MEMORY || purpose == Purpose.PARALLEL_STEP_MEMORY;
        }
    }

    /** {@code bareUnit} is 0 for an option that is only taken for a size where it has a unit. */
    private record OptionPattern(Purpose purpose, Pattern pattern, long bareUnit) {
        static OptionPattern of(Purpose purpose, String option, long bareUnit) {
            return new OptionPattern(purpose, Pattern.compile(OPTION + "(?:" + option + ")" + VALUE), bareUnit);
        }
    }

    private ScriptBody(String script) {
        stepMemory = IN_PARALLEL.matcher(script).find() ? PARALLEL_STEP : ONE_STEP;
    }

    public static boolean mayRunStepsInParallel(String script) {
        return launcher(script) != null && IN_PARALLEL.matcher(script).find();
    }

    /** The first launcher, such as srun, that a line other than a comment names, also in quotes or for a variable. */
    public static @Nullable String launcher(String script) {
        return script.lines()
                .filter(line -> !line.stripLeading().startsWith("#"))
                .map(LAUNCHER_NAME::matcher)
                .filter(Matcher::find)
                .map(Matcher::group)
                .findFirst()
                .orElse(null);
    }

    public static List<Literal> literals(String script) {
        ScriptBody body = new ScriptBody(script);
        List<String> lines = script.lines().toList();
        for (int first = 0, next; first < lines.size(); first = next) {
            StringBuilder joined = new StringBuilder(lines.get(first));
            next = first + 1;
            while (next < lines.size()
                    && lines.get(next - 1).endsWith("\\")
                    && !lines.get(next - 1).stripLeading().startsWith("#")) {
                joined.setCharAt(joined.length() - 1, ' ');
                joined.append('\n').append(lines.get(next++));
            }
            body.readLine(joined.toString(), first + 1);
        }
        return List.copyOf(body.literals);
    }

    private void readLine(String text, int line) {
        int[] lines = new int[text.length() + 1];
        lines[0] = line;
        for (int at = 0; at < text.length(); at++) {
            lines[at + 1] = lines[at] + (text.charAt(at) == '\n' ? 1 : 0);
        }
        int from = 0;
        for (Matcher end = SEPARATOR.matcher(text); end.find(); ) {
            if ("\"'".indexOf(text.charAt(end.start())) < 0) {
                readCommand(new BodyCommand(text.substring(from, end.start()), from, lines));
                from = end.end();
            }
        }
        readCommand(new BodyCommand(text.substring(from), from, lines));
    }

    /** {@code lines} has the line of each character of the text in which the command stands at {@code start}. */
    private static final class BodyCommand {
        private final String text;
        private final int start;
        private final int[] lines;

        BodyCommand(String text, int start, int[] lines) {
            this.text = text;
            this.start = start;
            this.lines = lines;
        }
    }

    private void readCommand(BodyCommand command) {
        if (command.text.isBlank() || ONLY_PRINTS.matcher(command.text).lookingAt()) {
            return;
        }
        Matcher launch = LAUNCH.matcher(command.text);
        int program = 0;
        if (launch.find()) {
            OF_LAUNCHERS.forEach(spelling -> find(spelling, command, launch.start(), launch.end()));
            find(stepMemory, command, launch.start(), launch.end());
            program = launch.end();
        }
        OF_PROGRAMS.forEach(spelling -> find(spelling, command, 0, command.text.length()));
        if (!OTHER_MEANING.matcher(command.text.substring(program)).find()) {
            find(SHORT_THREADS, command, program, command.text.length());
        }
        Matcher assignment = ASSIGNMENT.matcher(command.text);
        if (assignment.find()) {
            String value = command.text.substring(assignment.start(2));
            variables.put(
                    assignment.group(1),
                    FROM_SCHEDULER.matcher(value).find() ? "$SLURM_" : expanded(assignment.group(2)));
        }
    }

    private String expanded(String value) {
        String text = VARIABLE.matcher(value)
                .replaceAll(name -> Matcher.quoteReplacement(variables.getOrDefault(name.group(1), name.group())));
        return text.length() > 200 ? value : text;
    }

    private void find(OptionPattern spelling, BodyCommand command, int from, int to) {
        for (Matcher found = spelling.pattern.matcher(command.text).region(from, to); found.find(); ) {
            String value = expanded(found.group("value"));
            boolean computed = value.startsWith("$(") || value.startsWith("`");
            String source = computed
                    ? value + command.text.substring(found.end(), Math.min(command.text.length(), found.end() + 100))
                    : value;
            long amount = amount(spelling, value);
            boolean hint = spelling.purpose == Purpose.THREADS || spelling.purpose == Purpose.BUFFER;
            if (!FROM_SCHEDULER.matcher(source).find() && (known(amount) || !hint)) {
                literals.add(new Literal(
                        spelling.purpose,
                        command.lines[command.start + found.start()],
                        found.group().replaceAll("[\"']", "").replaceAll("\\s+", " "),
                        amount));
            }
        }
    }

    private static long amount(OptionPattern spelling, String value) {
        return switch (spelling.purpose) {
            case RANKS, STEP_CPUS, THREADS -> value.matches("\\d{1,6}") ? Long.parseLong(value) : UNKNOWN;
            case STEP_MEMORY, PARALLEL_STEP_MEMORY, HEAP, BUFFER -> ScriptText.bytes(value, spelling.bareUnit);
        };
    }
}
