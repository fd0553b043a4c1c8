package jobeff.source.gridengine;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Retry;
import jobeff.model.TaskRange;
import jobeff.source.script.SubmitLine;
import org.jspecify.annotations.Nullable;

/** The qsub command that gives a job another try. */
final class GridRetry {
    private static final Set<String> FLAGS =
            Set.of("-cwd", "-V", "-h", "-hard", "-soft", "-notify", "-terse", "-verify", "-clear");

    private static final Pattern ARRAY_RANGE = Pattern.compile("\\bSGE_TASK_(FIRST|LAST)\\b");

    private static final SubmitLine.OptionSyntax SYNTAX = new SubmitLine.OptionSyntax(
            word -> word, GridRetry::values, option -> String.join(" ", option).matches("-b y(es)?"), Set.of("-wd"));

    private GridRetry() {}

    private static int values(String option) {
        if (option.equals("-pe")) {
            return 2;
        }
        return FLAGS.contains(option) ? 0 : 1;
    }

    static SubmitLine line(Job job) {
        return new SubmitLine(job, job.text(Field.SUBMIT_LINE), "qsub", SYNTAX);
    }

    /** Null where the record has no command line, or the script came from standard input. */
    static @Nullable List<String> work(Job job) {
        if (job.text(Field.SUBMIT_LINE) == null) {
            return null;
        }
        SubmitLine line = line(job);
        return line.hasCommand() ? line.work("-v", "-i", "-ac", "-sc") : null;
    }

    /** {@code changed} has the new value of each resource that changes. */
    static Retry.@Nullable ShellCommand of(Retry retry, Map<String, String> changed) {
        Job job = retry.job();
        SubmitLine line = line(job);
        if (!line.hasCommand() || !byHand(retry).isEmpty()) {
            return null;
        }
        if (job.text(Field.SUBMIT_LINE) == null) {
            restateRequest(requireNonNullElse(job.text(Field.REQUEST_TEXT), ""), line);
        }
        line.drop("-a", "-dl", "-h", "-hold_jid", "-hold_jid_ad", "-t");
        Map<String, String> requests = new LinkedHashMap<>(changed);
        if (!retry.avoided().isEmpty()) {
            requests.put("hostname", "!(" + String.join("|", retry.avoided()) + ")");
        }
        if (!requests.isEmpty()) {
            line.dropItems("-l", requests::containsKey);
            if (!line.values("-soft").isEmpty()) {
                line.add("-hard");
            }
            line.add(
                    "-l",
                    requests.entrySet().stream()
                            .map(request -> request.getKey() + "=" + request.getValue())
                            .collect(Collectors.joining(",")));
        }
        return line.forEach("-t", retry.ranges().stream().map(GridRetry::range).toList());
    }

    /** Why some of an array's tasks cannot simply run again, or nothing. */
    static String byHand(Retry retry) {
        String variable = retry.tasks() == null ? null : line(retry.job()).firstUsed(ARRAY_RANGE);
        return variable == null
                ? ""
                : Retry.differsInPartOfArray(variable) + "Then submit tasks " + retry.taskList() + " again";
    }

    /** Son of Grid Engine records no command line, but its category has the hard requests, whichever way they were made. */
    private static void restateRequest(String category, SubmitLine line) {
        List<String> words = List.of(category.split(" +", -1));
        boolean soft = false;
        for (int at = 0; at + 1 < words.size(); at++) {
            String word = words.get(at);
            soft = word.equals("-soft") || (soft && !word.equals("-hard"));
            if (word.equals("-pe") && at + 2 < words.size()) {
                line.add(word, words.get(at + 1), words.get(at + 2));
            } else if (word.equals("-P") || (!soft && (word.equals("-l") || word.equals("-q")))) {
                line.add(word, words.get(at + 1));
            }
        }
    }

    private static String range(TaskRange.Stretch tasks) {
        return tasks.first()
                + (tasks.last() > tasks.first() || tasks.stride() > 1 ? "-" + tasks.last() : "")
                + (tasks.stride() > 1 ? ":" + tasks.stride() : "");
    }
}
