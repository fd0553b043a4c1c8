package jobeff.source.slurm;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.source.script.SubmitLine;
import org.jspecify.annotations.Nullable;

/**
 * Slurm records a job's command line with its words joined by blanks, so the quotes are lost. This tries every way to put them back,
 * and takes one only if the job's record agrees with it and with no other.
 */
final class SbatchReadings {
    private static final int LONGEST_PATH_WORDS = 12;
    private static final int MOST_WORDS = 2000;

    private final Job job;
    private final List<String> words;
    private final String program;
    private final List<LineReading> readings = new ArrayList<>();
    private boolean mayLackScript;

    /**
     * One way to read the line.
     *
     * @param command the script or program and its arguments; empty where {@code --wrap} is the last of the options
     * @param doubt 0 where the record or the files show the script and each value with a blank; a reading with less doubt rules this one out
     */
    record LineReading(String program, List<SbatchOption> options, List<String> command, int doubt) {}

    private SbatchReadings(Job job, String line) {
        this.job = job;
        words = List.of(line.split(" ", -1));
        program = words.get(0).matches("(.*/)?(srun|salloc)") ? new File(words.get(0)).getName() : "sbatch";
    }

    /** Null where no reading agrees with the record, or several do. */
    static @Nullable LineReading only(Job job, String line) {
        SbatchReadings search = new SbatchReadings(job, line);
        if (search.words.size() <= MOST_WORDS) {
            search.read(1, List.of(), 0);
        }
        int least = search.readings.stream().mapToInt(LineReading::doubt).min().orElse(0);
        List<LineReading> best = search.readings.stream()
                .filter(reading -> reading.doubt == least)
                .distinct()
                .toList();
        return best.size() == 1 ? best.get(0) : null;
    }

    /** Reads on from a word, which follows these options. */
    private void read(int at, List<SbatchOption> before, int doubt) {
        if (at == words.size()) {
            mayLackScript |= !has(before, "wrap");
            addWrap(before, doubt);
            return;
        }
        String word = words.get(at);
        List<SbatchOption> found = SbatchOption.inWord(word, program.equals("srun"));
        if (found.isEmpty()) {
            if (word.equals("--") || !word.startsWith("-")) {
                addScripts(word.equals("--") ? at + 1 : at, before, doubt);
            }
            return;
        }
        List<SbatchOption> others = joined(before, found.subList(0, found.size() - 1));
        SbatchOption option = found.get(found.size() - 1);
        SbatchOption.Takes takes = option.takes();
        if (option.hasValue() || takes == SbatchOption.Takes.NOTHING || takes == SbatchOption.Takes.NOT_KNOWN) {
            goOn(at + 1, others, option, doubt);
        }
        int shortest = option.hasValue() ? at + 1 : at + 2;
        int longest = switch (takes) {
            case NOTHING -> at;
            case ONE_WORD -> shortest;
            case ANY_TEXT, NOT_KNOWN -> words.size();
        };
        for (int end = at + 2; end <= Math.min(longest, words.size()); end++) {
            SbatchOption longer = option.with(words.subList(at + 1, end));
            boolean shown = option.name().equals("wrap")
                    || (RecordCheck.of(longer, job) == RecordCheck.Agreement.CONFIRMED
                            && !longer.value().contains("%"));
            // Unless the record shows otherwise, a word with a dash starts another option.
            boolean plain = words.subList(takes == SbatchOption.Takes.NOT_KNOWN ? at + 1 : shortest, end).stream()
                    .noneMatch(next -> next.startsWith("-"));
            if (shown || plain) {
                goOn(end, others, longer, doubt + (shown || end == shortest ? 0 : 1));
            }
        }
    }

    /**
     * The record may differ from a real option, since a site's plugin or scontrol can change a job. So it rules out only a text that it
     * holds, and an option that may instead have stood inside the quotes of an earlier one.
     */
    private void goOn(int at, List<SbatchOption> before, SbatchOption option, int doubt) {
        boolean mayBeQuoted = before.stream()
                .anyMatch(earlier -> earlier.name().equals("wrap")
                        || (earlier.name().equals("comment") && job.text(Field.COMMENT) == null));
        boolean recordsText = option.name().equals("job-name") || option.name().equals("comment");
        if (!(mayBeQuoted || recordsText) || RecordCheck.of(option, job) != RecordCheck.Agreement.REFUTED) {
            read(at, joined(before, List.of(option)), doubt);
        }
    }

    /** Options that the record confirms were sbatch's, so a reading that leaves them inside the wrapped command is wrong. */
    private void addWrap(List<SbatchOption> options, int doubt) {
        SbatchOption wrap = options.stream()
                .filter(option -> option.name().equals("wrap"))
                .findFirst()
                .orElse(null);
        if (wrap == null || wrap.value().isBlank() || !(has(options, "job-name") || agreesWithName("wrap"))) {
            return;
        }
        if (!options.get(options.size() - 1).equals(wrap) && RecordCheck.clash(options, job)) {
            return;
        }
        List<SbatchOption> ordered =
                joined(options.stream().filter(option -> !option.equals(wrap)).toList(), List.of(wrap));
        readings.add(
                new LineReading(program, ordered, List.of(), doubt - MOST_WORDS * RecordCheck.explained(options, job)));
    }

    /** A script that is not to be found and does not bear the job's name is the last resort, and only where nothing else is in doubt. */
    private void addScripts(int at, List<SbatchOption> options, int doubt) {
        if (has(options, "wrap")) {
            return;
        }
        int longest = program.equals("sbatch") ? LONGEST_PATH_WORDS : 1;
        for (int end = at + 1; end <= Math.min(words.size(), at + longest); end++) {
            String path = String.join(" ", words.subList(at, end));
            boolean found = program.equals("sbatch") && SubmitLine.isScript(SubmitLine.file(job, path));
            boolean named =
                    !has(options, "job-name") && new File(path).getName().equals(job.text(Field.NAME));
            List<String> command = joined(List.of(path), words.subList(end, words.size()));
            if (found || named) {
                readings.add(new LineReading(
                        program, options, command, doubt + (found ? 0 : 1) + (found || end == at + 1 ? 0 : 1)));
            } else if (end == at + 1 && doubt == 0 && !path.isEmpty() && !readStandardInput(job)) {
                readings.add(new LineReading(program, options, command, MOST_WORDS));
            }
        }
    }

    /** sbatch gives its own name to a job whose script came from standard input. */
    private static boolean readStandardInput(Job job) {
        return "sbatch".equals(job.text(Field.NAME));
    }

    /** Whether the line names no script. One from standard input can still name its job, with a directive. */
    static boolean lacksScript(Job job, String line) {
        SbatchReadings search = new SbatchReadings(job, line);
        if (search.words.size() <= MOST_WORDS) {
            search.read(1, List.of(), 0);
        }
        return search.program.equals("sbatch")
                && search.readings.isEmpty()
                && (search.mayLackScript || readStandardInput(job));
    }

    private boolean agreesWithName(String name) {
        return job.text(Field.NAME) == null || name.equals(job.text(Field.NAME));
    }

    private static boolean has(List<SbatchOption> options, String name) {
        return options.stream().anyMatch(option -> option.name().equals(name));
    }

    private static <T> List<T> joined(List<T> some, List<T> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }
}
