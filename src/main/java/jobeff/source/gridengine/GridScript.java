package jobeff.source.gridengine;

import static java.util.Objects.requireNonNullElse;

import jobeff.model.Changes;
import jobeff.source.Directives;
import jobeff.source.JobScript;
import jobeff.source.ScriptText;
import jobeff.source.text.Notation;

/** A script with {@code #$} lines. Memory for each slot follows a change of slots, so that the total stays as advised. */
record GridScript(String text, String fileName) implements JobScript {
    @Override
    public String jobName() {
        return requireNonNullElse(new Directives(text, "#$", true).jobName(), fileName);
    }

    @Override
    public String edited(Changes changes) {
        Directives script = new Directives(text, "#$", true);
        GridRequest.RequestSpelling form = GridRequest.RequestSpelling.of(changes.form());
        Long cpus = changes.cpus();
        ScriptText.Place slots = script.last("-pe\\s+\\S+\\s+(\\S+)");
        if (cpus != null && slots != null) {
            script.move(
                    slots,
                    changes.before().cpus(),
                    cpus,
                    cpus.toString(),
                    value -> Notation.count(value.substring(value.indexOf('-') + 1)));
        } else if (cpus != null) {
            script.add("-pe " + form.environment() + " " + cpus);
        }
        if (changes.totalMemoryBytes() > 0
                && (changes.memoryPerNodeBytes() != null || (cpus != null && form.perSlot()))) {
            long before = form.perSlot() ? Math.max(1, changes.before().cpus()) : 1;
            long bytes = changes.totalMemoryBytes() / (form.perSlot() && cpus != null ? cpus : before);
            script.set(
                    form.memory(),
                    changes.before().memoryBytes() / before,
                    bytes,
                    Changes.size(bytes),
                    value -> Notation.bytes(value, true));
        }
        if (changes.timeSeconds() != null) {
            script.set(
                    form.time(),
                    changes.limitBefore(),
                    changes.timeSeconds(),
                    Notation.clock(changes.timeSeconds()),
                    Notation::seconds);
        }
        return script.edits().edited();
    }
}
