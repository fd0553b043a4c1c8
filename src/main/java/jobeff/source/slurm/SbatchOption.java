package jobeff.source.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One option on a command line of sbatch, srun or salloc. The lists here only rule readings out: an option that they lack may
 * or may not take a value.
 *
 * @param name its long name in full, where that is known
 * @param words as they were typed
 */
record SbatchOption(String name, String value, List<String> words) {
    private static final Map<Character, String> SHORT = letters(
            "A:account a:array b:begin B:extra-node-info c:cpus-per-task C:constraint d:dependency D:chdir e:error F:nodefile G:gpus i:input J:job-name L:licenses m:distribution M:clusters n:ntasks N:nodes o:output p:partition q:qos S:core-spec t:time w:nodelist x:exclude H:hold I:immediate k:no-kill O:overcommit Q:quiet s:oversubscribe v:verbose W:wait");

    /** srun has these besides, and its -W takes seconds. */
    private static final Map<Character, String> SHORT_IN_SRUN = letters(
            "E:preserve-env K:kill-on-bad-exit l:label u:unbuffered X:disable-status Z:no-allocate r:relative T:threads W:wait-seconds");

    private static final Set<String> FLAGS = Set.of(
            "contiguous disable-status exact exclusive get-user-env hold ignore-pbs immediate kill-on-bad-exit label multi-prog nice no-allocate no-kill no-requeue no-shell overcommit overlap oversubscribe parsable preserve-env propagate pty quiet reboot requeue spread-job test-only unbuffered use-min-nodes verbose wait x11"
                    .split(" "));

    /** The rest of the word is their value, as in {@code -koff}. */
    private static final Set<String> OPTIONAL_VALUE = Set.of("no-kill", "immediate", "kill-on-bad-exit");

    /** Their values never hold a blank. */
    private static final Set<String> ONE_WORD = Set.of(
            "account array clusters core-spec cpus-per-gpu cpus-per-task dependency distribution extra-node-info gpus gpus-per-node gpus-per-task gres hint licenses mail-type mail-user mem mem-per-cpu mem-per-gpu mincpus nodes ntasks ntasks-per-core ntasks-per-gpu ntasks-per-node open-mode partition qos relative reservation signal threads threads-per-core time time-min tmp wait-seconds"
                    .split(" "));

    private static final Set<String> ANY_TEXT = Set.of(
            "begin chdir comment constraint deadline error exclude export extra input job-name nodefile nodelist output wrap"
                    .split(" "));

    /** Whether an option's value follows it as a word of its own. */
    enum Takes {
        NOTHING,
        ONE_WORD,
        ANY_TEXT,
        NOT_KNOWN
    }

    private static Map<Character, String> letters(String pairs) {
        return Stream.of(pairs.split(" ")).collect(Collectors.toMap(pair -> pair.charAt(0), pair -> pair.substring(2)));
    }

    /**
     * The options in one word, with any value that is attached to the last: several may share a dash, as in {@code -Wt5}.
     * Empty where the word is no option.
     */
    static List<SbatchOption> inWord(String word, boolean srun) {
        if (word.matches("(?s)--[a-z][a-z0-9_-]*(=.*)?")) {
            String[] parts = word.substring(2).split("=", 2);
            String name = srun && parts[0].equals("wait") ? "wait-seconds" : inFull(parts[0]);
            return List.of(new SbatchOption(name, parts.length > 1 ? parts[1] : "", List.of(word)));
        }
        List<SbatchOption> options = new ArrayList<>();
        for (int at = 1; word.startsWith("-") && at < word.length(); at++) {
            String name = srun
                    ? SHORT_IN_SRUN.getOrDefault(word.charAt(at), SHORT.get(word.charAt(at)))
                    : SHORT.get(word.charAt(at));
            if (name == null) {
                return List.of();
            }
            if (!FLAGS.contains(name) || OPTIONAL_VALUE.contains(name)) {
                options.add(new SbatchOption(name, word.substring(at + 1), List.of("-" + word.substring(at))));
                break;
            }
            options.add(new SbatchOption(name, "", List.of("-" + word.charAt(at))));
        }
        return options;
    }

    /** sbatch takes any start of an option that fits only that one. */
    private static String inFull(String typed) {
        List<String> fitting = Stream.of(FLAGS, ONE_WORD, ANY_TEXT)
                .flatMap(Set::stream)
                .filter(name -> name.startsWith(typed))
                .toList();
        return fitting.size() == 1 ? fitting.get(0) : typed;
    }

    Takes takes() {
        if (FLAGS.contains(name)) {
            return Takes.NOTHING;
        }
        if (ONE_WORD.contains(name)) {
            return Takes.ONE_WORD;
        }
        return ANY_TEXT.contains(name) ? Takes.ANY_TEXT : Takes.NOT_KNOWN;
    }

    boolean hasValue() {
        return words.size() > 1 || words.get(0).contains("=") || !value.isEmpty();
    }

    /** With these words as its value or, where it has one, as the rest of that. */
    SbatchOption with(List<String> more) {
        String text = String.join(" ", more);
        if (!hasValue()) {
            return new SbatchOption(name, text, List.of(words.get(0), text));
        }
        List<String> longer = new ArrayList<>(words);
        longer.set(longer.size() - 1, longer.get(longer.size() - 1) + " " + text);
        return new SbatchOption(name, value + " " + text, List.copyOf(longer));
    }
}
