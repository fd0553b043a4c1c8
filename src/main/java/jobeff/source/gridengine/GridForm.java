package jobeff.source.gridengine;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobRequest;
import jobeff.model.Resource;
import jobeff.model.Retry;
import org.jspecify.annotations.Nullable;

/**
 * The resource names with which a job made its request, which advice has to use too.
 *
 * @param others the further resources that count for each slot, with their values
 * @param scoped whether the first slot asks for something else than the others
 */
record GridForm(
        String memory, boolean perSlot, String environment, String time, Map<String, String> others, boolean scoped)
        implements JobRequest {
    private static final Pattern STORED =
            Pattern.compile("([\\w.-]+) (slot|job) (?:([\\w.*-]+)|\\S+) ([hs]_rt)((?: [\\w.-]+=[\\w.:-]+)*)( scoped)?");

    /** Reads what {@link #stored} wrote. A job without that, as in an anonymous export, gets the usual names. */
    static GridForm of(Job job) {
        Matcher stored = STORED.matcher(requireNonNullElse(job.text(Field.REQUEST_FORM), ""));
        if (!stored.matches()) {
            return new GridForm("h_vmem", true, "smp", "h_rt", Map.of(), false);
        }
        Map<String, String> others = new TreeMap<>();
        String[] words = stored.group(5).split("[ =]", -1);
        for (int at = 1; at < words.length; at += 2) {
            others.put(words[at], words[at + 1]);
        }
        return new GridForm(
                stored.group(1),
                stored.group(2).equals("slot"),
                requireNonNullElse(stored.group(3), "smp"),
                stored.group(4),
                others,
                stored.group(6) != null);
    }

    /** The text that exports and histories keep, such as {@code h_vmem slot smp h_rt gpu=1}. */
    String stored() {
        StringBuilder form = new StringBuilder(memory + (perSlot ? " slot " : " job ") + environment + " " + time);
        others.forEach((name, value) -> form.append(" " + name + "=" + value));
        return form + (scoped ? " scoped" : "");
    }

    @Override
    public List<String> lines(Changes changes) {
        List<String> lines = new ArrayList<>();
        if (changes.cpus() != null) {
            lines.add("#$ -pe " + environment + " " + changes.cpus());
        }
        GridScript.resourcesFor(this, changes).forEach((name, value) -> lines.add("#$ -l " + name + "=" + value));
        return lines;
    }

    @Override
    public String replaced(Changes changes) {
        return changes.cpus() == null && changes.memoryPerNodeBytes() == null
                ? ""
                : "Grid Engine counts most memory resources for each slot, so change these lines together.";
    }

    @Override
    public Retry.@Nullable ShellCommand retry(Retry retry) {
        return scoped ? null : GridRetry.of(retry, GridScript.resourcesFor(this, retry.changes()));
    }

    @Override
    public String retryByHand(Retry retry) {
        return GridRetry.byHand(retry);
    }

    @Override
    public @Nullable List<String> work(Job job) {
        return GridRetry.work(job);
    }

    @Override
    public List<String> shellVariables(Job job) {
        return GridRetry.line(job).variablesFromShell();
    }

    @Override
    public @Nullable File script(Job job) {
        return GridRetry.line(job).script();
    }

    @Override
    public Set<Resource> fixedParts() {
        return scoped ? Set.of(Resource.CPUS, Resource.MEMORY) : Set.of();
    }

    @Override
    public boolean multipliesMemory() {
        return perSlot;
    }
}
