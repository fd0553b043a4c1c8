package jobeff.source.gridengine;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Job;
import jobeff.model.Resource;
import jobeff.source.JobScript;
import jobeff.source.script.DirectiveWord;
import jobeff.source.script.Directives;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** A script with {@code #$} lines. What counts for each slot follows a change of slots, so that the totals stay as advised. */
final class GridScript implements JobScript {
    /** The options whose value could look like another option. */
    private static final Set<String> FREE_TEXT = Set.of("-N", "-A", "-P", "-o", "-e", "-v", "-ac", "-sc", "-M", "-wd");

    private static final Map<String, String> SHORTCUTS =
            Map.of("mem_free", "mf", "virtual_free", "vf", "m_mem_free", "mfree");

    private final String text;
    private final String fileName;
    private final Directives script;
    private final List<DirectiveWord> hard = new ArrayList<>();
    private final Map<String, String> added = new LinkedHashMap<>();
    private @Nullable DirectiveWord slots;
    private @Nullable String name;
    private boolean soft;

    GridScript(String text, String fileName) {
        this.text = text;
        this.fileName = fileName;
        script = new Directives(text, Directives.Grammar.GRID_ENGINE);
        List<DirectiveWord> words = script.words();
        for (int at = 0; at < words.size(); at++) {
            String option = words.get(at).text();
            if (List.of("-clear", "-@", "-scope", "-masterl").contains(option)) {
                throw Failure.of("it has " + option + ", so its lines do not plainly say what it asks for");
            } else if (option.equals("-soft") || option.equals("-hard")) {
                soft = option.equals("-soft");
            } else if (option.equals("-pe") && at + 2 < words.size()) {
                at += 2;
                slots = words.get(at);
            } else if ((option.equals("-l") || FREE_TEXT.contains(option)) && ++at < words.size()) {
                name = option.equals("-N") ? words.get(at).text() : name;
                hard.addAll(option.equals("-l") && !soft ? words.get(at).split(", ") : List.of());
                // A list may go on after a comma and a blank.
                while (option.equals("-l")
                        && at + 1 < words.size()
                        && !words.get(at + 1).text().startsWith("-")) {
                    hard.addAll(soft ? List.of() : words.get(at + 1).split(", "));
                    at++;
                }
            }
        }
    }

    @Override
    public String jobName() {
        return requireNonNullElse(name, fileName);
    }

    private List<DirectiveWord> values(String resource) {
        return hard.stream()
                .flatMap(pair -> Stream.of(resource, SHORTCUTS.getOrDefault(resource, resource))
                        .distinct()
                        .map(pair::valueOf)
                        .filter(Objects::nonNull))
                .toList();
    }

    /** A range gives its upper end. */
    private static long slotCount(String range) {
        return Notation.count(range.substring(range.indexOf('-') + 1));
    }

    private static long bytes(String size) {
        return Notation.bytes(size, true);
    }

    @Override
    public ScriptRequest request(Job job) {
        GridForm written = GridForm.of(job);
        long cpus = slots == null ? UNKNOWN : slotCount(slots.text());
        long memory = values(written.memory()).stream()
                .mapToLong(value -> bytes(value.text()))
                .reduce(UNKNOWN, (earlier, last) -> last);
        return new ScriptRequest(
                slots != null && slots.text().contains("-") ? UNKNOWN : cpus,
                Amount.times(memory, written.perSlot() && slots != null ? cpus : 1),
                values(written.time()).stream()
                        .mapToLong(value -> Notation.seconds(value.text()))
                        .reduce(UNKNOWN, (earlier, last) -> last));
    }

    @Override
    public String edited(Changes changes) {
        return new GridScript(text, fileName).apply(GridForm.of(changes.job()), changes);
    }

    /** The resources to ask for, with their values: those that the changes add to an empty script, with memory and time last. */
    static Map<String, String> resourcesFor(GridForm form, Changes changes) {
        GridScript empty = new GridScript("", "");
        empty.apply(form, changes);
        Map<String, String> resources = new LinkedHashMap<>(empty.added);
        resources.keySet().retainAll(form.others().keySet());
        resources.putAll(empty.added);
        return resources;
    }

    private String apply(GridForm form, Changes changes) {
        long held = Math.max(1, changes.before().cpus());
        Long cpus = changes.cpus();
        long before = slots == null || slots.text().contains("-") ? held : script.read(slots, GridScript::slotCount);
        long after = cpus == null ? before : Math.min(before, cpus);
        if (cpus != null && slots == null) {
            script.add("-pe " + form.environment() + " " + cpus);
        } else if (cpus != null && slots != null) {
            script.move(List.of(slots), held, cpus, cpus.toString(), GridScript::slotCount);
        }
        if (changes.totalMemoryBytes() > 0
                && (changes.memoryPerNodeBytes() != null || (after != before && form.perSlot()))) {
            long bytes = changes.totalMemoryBytes() / (form.perSlot() ? after : 1);
            long old = form.perSlot() && after != before
                    ? bytes
                    : changes.before().memoryBytes() / (form.perSlot() ? before : 1);
            set(form.memory(), old, bytes, Changes.size(bytes), GridScript::bytes);
        }
        double growth = Math.max(
                1,
                (double) changes.totalMemoryBytes()
                        / Math.max(1, changes.before().memoryBytes()));
        form.others().forEach((resource, value) -> rescale(resource, value, (double) before / after, growth));
        if (changes.timeSeconds() != null) {
            set(
                    form.time(),
                    changes.before(Resource.TIME),
                    changes.timeSeconds(),
                    Notation.clock(changes.timeSeconds()),
                    Notation::seconds);
        }
        return script.edited();
    }

    private void set(String resource, long before, long advised, String written, ToLongFunction<String> reading) {
        if (values(resource).isEmpty()) {
            added.put(resource, written);
            script.add((soft ? "-hard " : "") + "-l " + resource + "=" + written);
        }
        script.move(values(resource), before, advised, written, reading);
    }

    /** Another limit on memory also grows with a raise, which it would otherwise undo. */
    private void rescale(String resource, String recorded, double fewerSlots, double moreMemory) {
        boolean time = resource.endsWith("_cpu");
        ToLongFunction<String> reading = time ? Notation::seconds : GridScript::bytes;
        long now = values(resource).stream()
                .mapToLong(value -> script.read(value, reading))
                .reduce(reading.applyAsLong(recorded), (earlier, last) -> last);
        long raised = resource.matches(".*(mem|rss|data|virtual).*")
                ? Math.max(now, Math.round(reading.applyAsLong(recorded) * moreMemory))
                : now;
        long scaled = (long) Math.ceil(raised * fewerSlots - 1e-6);
        if (scaled > now) {
            String size = now >= Amount.MIB ? Changes.size(scaled) : Long.toString(scaled);
            set(resource, now, scaled, time ? Notation.clock(scaled) : size, reading);
        }
    }
}
