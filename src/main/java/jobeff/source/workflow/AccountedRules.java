package jobeff.source.workflow;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Field;
import jobeff.model.Job;

/** The Snakemake rules of which the scheduler's records have jobs. A benchmark has no id by which it could be joined to one. */
final class AccountedRules {
    private static final String COMMENT = "rule_";
    private static final String WILDCARDS = "_wildcards_";
    private static final Pattern JOB_NAME_IN_7 = Pattern.compile("snakejob[_.](\\w+)[_.]\\d+(?:\\.sh)?");

    private final Map<String, Set<String>> byInput = new ConcurrentHashMap<>();

    /** The comments with no wildcards. A group job's is its group's name and then up to five of its rules, joined by underscores. */
    private final Map<String, Set<String>> groupsByInput = new ConcurrentHashMap<>();

    /** May be called on any thread. */
    void notice(String input, Job job) {
        String comment = job.text(Field.COMMENT);
        String name = job.text(Field.NAME);
        if (comment != null && comment.startsWith(COMMENT)) {
            int end = comment.indexOf(WILDCARDS, COMMENT.length());
            String rules = comment.substring(COMMENT.length(), end < 0 ? comment.length() : end);
            add(byInput, input, rules);
            if (end < 0) {
                add(groupsByInput, input, rules + "_");
            }
        } else if (name != null && name.startsWith("snakejob")) {
            Matcher rule = JOB_NAME_IN_7.matcher(name);
            if (rule.matches()) {
                add(byInput, input, rule.group(1));
            }
        }
    }

    private static void add(Map<String, Set<String>> names, String input, String name) {
        names.computeIfAbsent(input, absent -> ConcurrentHashMap.newKeySet()).add(name);
    }

    void forget(String input) {
        byInput.remove(input);
        groupsByInput.remove(input);
    }

    boolean has(String rule) {
        return byInput.values().stream().anyMatch(rules -> rules.contains(rule))
                || groupsByInput.values().stream()
                        .flatMap(Set::stream)
                        .anyMatch(group -> group.contains("_" + rule + "_"));
    }
}
