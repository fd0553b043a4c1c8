package jobeff.cli.command;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.UseSeen;
import jobeff.analysis.advice.Verdict;
import jobeff.analysis.advice.WorkedRequest;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.Net;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.StepShares;
import jobeff.source.Diagnostics;
import jobeff.source.JobScript;
import jobeff.source.script.ScriptBody;
import jobeff.source.script.ScriptBody.Literal;
import jobeff.source.script.ScriptBody.Purpose;
import jobeff.view.advise.AdviceSentences;
import jobeff.view.advise.ReasonSentences;
import org.jspecify.annotations.Nullable;

/** Advice fitted to one script: it starts from a request that has worked, and cuts nothing that the script's commands rely on. */
final class ScriptEdit {
    private static final int MOST_NAMED = 20;
    private static final double ROOM_FOR_OTHERS = 1.05;

    private final Recommendation answer;
    private final Changes advised;
    private final List<Literal> body;
    private final Map<Resource, Long> wanted = new EnumMap<>(Resource.class);
    private final List<String> notes = new ArrayList<>();
    private final String text;
    private boolean withheld;

    /** {@code reader} reads a text as the scheduler of the runs does. {@code otherRuns} came from the script and succeeded or hit a limit, but were not chosen.
     * {@code kills} hit a limit, and no run was submitted after them and succeeded. */
    ScriptEdit(
            String script,
            Recommendation answer,
            List<Run> otherRuns,
            List<Run> kills,
            Function<String, JobScript> reader) {
        this.answer = answer;
        advised = answer.changes();
        body = ScriptBody.literals(script);
        for (Resource resource : Resource.values()) {
            Long change = answer.advice().of(resource).change();
            if (change != null) {
                wanted.put(resource, change);
            }
        }
        JobScript parsed = reader.apply(script);
        String survivable = withoutKillingRequests(parsed);
        keepCpusInUse();
        keepMemoryInUse();
        if (parsed.sharesMemoryByCpu()) {
            keepStepsShares();
        }
        keepEnoughFor(otherRuns, Resource.MEMORY);
        keepEnoughFor(otherRuns, Resource.TIME);
        kills.forEach(this::keepUntilNeedIsKnown);
        raiseToWhatWorked(otherRuns, Resource.MEMORY);
        raiseToWhatWorked(otherRuns, Resource.TIME);
        Changes made = Changes.of(advised.job(), wanted::get);
        String edited = reader.apply(survivable).edited(made);
        if (parsed.sharesMemoryByCpu() && !reader.apply(edited).sharesMemoryByCpu()) {
            notes.add("--mem replaces --mem-per-cpu, since the script may not get the CPUs that its runs had.");
        }
        Net net = answer.netted() ? Net.under(made) : null;
        text = net == null ? edited : reader.apply(edited).withNet(made.job(), net);
        if (!text.equals(script)) {
            nameThreadsAndBuffers();
        }
    }

    String text() {
        return text;
    }

    /** Why the edit differs from the advice, and what is left to change by hand. */
    List<String> notes() {
        return notes;
    }

    /** The amounts that the script keeps or gets in place of the advised ones. */
    Map<Resource, Long> overruled() {
        Map<Resource, Long> amounts = new EnumMap<>(Resource.class);
        for (Resource resource : Resource.values()) {
            Long change = answer.advice().of(resource).change();
            long amount = wanted.getOrDefault(resource, advised.before(resource));
            if (change != null && change != amount) {
                amounts.put(resource, amount);
            }
        }
        return amounts;
    }

    /** Whether an advised cut was not made. */
    boolean withheld() {
        return withheld;
    }

    /** Advice is for the latest runs, which may have been given more on the command line than the script asks for. */
    private String withoutKillingRequests(JobScript script) {
        Map<Resource, Long> worked = new EnumMap<>(Resource.class);
        answer.basis().killing().forEach((resource, killing) -> {
            long asked =
                    script.request(advised.job()).of(resource, answer.shape().nodeCount());
            long later = advised.before(resource);
            boolean killed = !known(asked) || (asked <= killing + killing / 50 && asked < later);
            if (killed && later > 0 && later < Long.MAX_VALUE && wanted.getOrDefault(resource, later) > killing) {
                worked.put(resource, later);
                notes.add("A run was killed at " + AdviceSentences.request(resource, killing) + ", and the script "
                        + (known(asked) ? "asks for no more" : "does not ask for more") + ". Later runs had "
                        + ReasonSentences.amount(resource, later) + ".");
            }
        });
        for (Resource resource : List.of(Resource.MEMORY, Resource.TIME)) {
            if (!worked.containsKey(resource) && outgrown(script, resource)) {
                worked.put(resource, advised.before(resource));
            }
        }
        return script.edited(Changes.of(advised.job(), worked::get));
    }

    /** A retry on HTCondor leaves no record of the request that it outgrew, so only the script shows that this is too small. */
    private boolean outgrown(JobScript script, Resource resource) {
        UseSeen use = answer.use().get(resource);
        long asked = script.request(advised.job()).of(resource, answer.shape().nodeCount());
        long had = advised.before(resource);
        long enough = wanted.getOrDefault(resource, had);
        boolean mayBeCache = resource == Resource.MEMORY && answer.advice().memoryAlone() == Reason.PAGE_CACHE;
        if (use == null || mayBeCache || !known(asked) || had == Long.MAX_VALUE) {
            return false;
        }
        if (asked >= use.highest() || asked + asked / 50 >= Math.min(had, enough)) {
            return false;
        }
        notes.add("The script asks for " + AdviceSentences.request(resource, asked) + ", but runs needed up to "
                + ReasonSentences.amount(resource, Math.round(use.highest())) + ".");
        return true;
    }

    private void keepCpusInUse() {
        if (!answer.advice().cpus().lowers()) {
            return;
        }
        long cpus = answer.advice().cpus().value();
        List<Literal> needs = new ArrayList<>(over(Purpose.RANKS, 1));
        needs.addAll(over(Purpose.STEP_CPUS, cpus));
        if (needs.isEmpty()) {
            return;
        }
        withhold(Resource.CPUS, "The CPUs stay", needs.get(0));
        // These two only went with the cut.
        if (answer.advice().memory().reason() == Reason.SAME_TOTAL) {
            wanted.remove(Resource.MEMORY);
        }
        if (answer.advice().time().reason() == Reason.SLOWER_ON_FEWER_CPUS) {
            wanted.remove(Resource.TIME);
        }
    }

    private void keepMemoryInUse() {
        Verdict memory = answer.advice().memory();
        if (!memory.lowers()) {
            return;
        }
        List<Literal> needs = new ArrayList<>(over(Purpose.HEAP, (long) (memory.value() / ScriptBody.HEAP_ROOM)));
        needs.addAll(over(Purpose.STEP_MEMORY, memory.value()));
        needs.addAll(over(Purpose.PARALLEL_STEP_MEMORY, 0));
        if (needs.isEmpty()) {
            return;
        }
        boolean parallel = needs.get(0).purpose() == Purpose.PARALLEL_STEP_MEMORY;
        withhold(
                Resource.MEMORY,
                parallel ? "The memory stays, so that steps can still run side by side" : "The memory stays",
                needs.get(0));
    }

    private void keepStepsShares() {
        Long bytes = cutTo(Resource.MEMORY);
        if (bytes == null) {
            return;
        }
        long needed = answer.basis().latestRuns().stream()
                .filter(Run::succeeded)
                .mapToLong(StepShares::nodeBytesNeeded)
                .max()
                .orElse(0);
        if (needed <= bytes) {
            return;
        }
        long enough = ((needed - 1) / bytes + 1) * bytes;
        notes.add("With --mem-per-cpu, a step on few CPUs gets only their share, so the job needs more than "
                + AdviceSentences.request(Resource.MEMORY, bytes) + ".");
        if (enough < advised.before(Resource.MEMORY)) {
            wanted.put(Resource.MEMORY, enough);
        } else {
            leave(Resource.MEMORY);
        }
    }

    private void keepEnoughFor(List<Run> runs, Resource resource) {
        Long amount = cutTo(resource);
        Run largest = runs.stream()
                .max(Comparator.comparingLong(run -> leastNeed(run, resource)))
                .orElse(null);
        if (amount == null || largest == null || leastNeed(largest, resource) * ROOM_FOR_OTHERS <= amount) {
            return;
        }
        notes.add("The script is not cut to " + AdviceSentences.request(resource, amount) + ", since its job "
                + largest.id().label() + (killedFor(largest, resource) ? " was killed at " : " used ")
                + ReasonSentences.amount(resource, leastNeed(largest, resource))
                + ". Give the smaller jobs that request on the command line.");
        leave(resource);
    }

    private List<Run> sameCommandsSuccesses(Stream<Run> runs) {
        List<String> work = JobRequest.of(advised.job()).work(advised.job());
        return runs.filter(run -> work != null
                        && run.succeeded()
                        && run.job().allocated().nodes() == advised.before().nodes())
                .filter(run ->
                        Objects.equals(run.text(Field.PARTITION), advised.job().text(Field.PARTITION)))
                .filter(run -> Objects.equals(work, JobRequest.of(run.job()).work(run.job())))
                .toList();
    }

    /** A raise after a kill is a guess, and runs with other CPUs, or that were not chosen, may have shown it to be too small. */
    private void raiseToWhatWorked(List<Run> otherRuns, Resource resource) {
        if (answer.advice().of(resource).reason() != Reason.KILLED || !wanted.containsKey(resource)) {
            return;
        }
        long raise = wanted.get(resource);
        Stream<Run> usedMore = Stream.concat(answer.basis().latestRuns().stream(), otherRuns.stream())
                .filter(run -> WorkedRequest.used(run, resource) > raise);
        Run worked = WorkedRequest.least(sameCommandsSuccesses(usedMore), resource, raise);
        if (worked == null || Changes.had(worked, resource) == Long.MAX_VALUE) {
            return;
        }
        wanted.put(resource, Changes.had(worked, resource));
        notes.add("Job " + worked.id().label() + " used more than " + AdviceSentences.request(resource, raise)
                + ", so the script gets what that job had.");
    }

    /** The peak of a run that was killed for memory was often not sampled, but it reached its request. */
    private static long leastNeed(Run run, Resource resource) {
        if (killedFor(run, resource)) {
            return Changes.had(run, resource);
        }
        return resource == Resource.TIME ? run.job().elapsed() : run.used().nodePeakBytes();
    }

    private static boolean killedFor(Run run, Resource resource) {
        return Diagnosis.of(run).ending().exhausted() == resource;
    }

    /** A job that was cut while it waited, and then killed, may need all that the script asks for. */
    private void keepUntilNeedIsKnown(Run killed) {
        Resource resource = requireNonNull(Diagnosis.of(killed).ending().exhausted());
        long had = Changes.had(killed, resource);
        if (cutTo(resource) == null || had >= advised.before(resource)) {
            return;
        }
        notes.add("The " + ReasonSentences.name(resource) + " stays, since job "
                + killed.id().label() + " was killed at " + AdviceSentences.request(resource, had)
                + ". Run that job again, to see what it needs.");
        leave(resource);
    }

    /** Null unless the resource is still to be lowered. */
    private @Nullable Long cutTo(Resource resource) {
        Long amount = wanted.get(resource);
        return amount != null && amount < advised.before(resource) ? amount : null;
    }

    private void leave(Resource resource) {
        withheld = true;
        wanted.remove(resource);
        if (resource == Resource.MEMORY && wanted.containsKey(Resource.CPUS)) {
            // A request for each CPU would shrink with the CPUs.
            wanted.put(resource, advised.before(resource));
        }
    }

    private void withhold(Resource resource, String stays, Literal need) {
        notes.add(stays + ", since line " + need.line() + " has " + Diagnostics.quote(need.text())
                + ". The advice is " + AdviceSentences.request(resource, requireNonNull(wanted.get(resource)))
                + ": lower that value, or take it from the request, and ask again.");
        leave(resource);
    }

    private void nameThreadsAndBuffers() {
        long cpus = wanted.getOrDefault(Resource.CPUS, UNKNOWN);
        if (known(cpus)) {
            // A number far above the CPUs that the runs had counts something else.
            name(
                    over(Purpose.THREADS, cpus).stream()
                            .filter(count -> count.amount() <= 2 * advised.before(Resource.CPUS))
                            .toList(),
                    AdviceSentences.request(Resource.CPUS, cpus));
        }
        long before = advised.before(Resource.MEMORY);
        long bytes = wanted.getOrDefault(Resource.MEMORY, before);
        if (bytes > before) {
            name(
                    body.stream().filter(Literal::limitsStepMemory).toList(),
                    AdviceSentences.request(Resource.MEMORY, bytes));
        }
        if (bytes < before) {
            // samtools sort takes its buffer once for each thread.
            Map<Integer, Long> threads = new HashMap<>();
            over(Purpose.THREADS, 1).forEach(count -> threads.merge(count.line(), count.amount(), Math::max));
            name(
                    over(Purpose.BUFFER, 0).stream()
                            .filter(size -> size.amount() * ScriptBody.HEAP_ROOM * threads.getOrDefault(size.line(), 1L)
                                    > bytes)
                            .toList(),
                    AdviceSentences.request(Resource.MEMORY, bytes));
        }
    }

    private void name(List<Literal> literals, String request) {
        literals.stream()
                .limit(MOST_NAMED)
                .forEach(one -> notes.add("Change " + Diagnostics.quote(one.text()) + " on line " + one.line()
                        + " by hand, to fit " + request + "."));
        if (literals.size() > MOST_NAMED) {
            notes.add("Later lines have " + (literals.size() - MOST_NAMED) + " more such values.");
        }
    }

    /** The literals of this purpose that are, or may be, larger. */
    private List<Literal> over(Purpose purpose, long most) {
        return body.stream()
                .filter(one -> one.purpose() == purpose && (!known(one.amount()) || one.amount() > most))
                .toList();
    }
}
