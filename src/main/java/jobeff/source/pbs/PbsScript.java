package jobeff.source.pbs;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.source.Directives;
import jobeff.source.JobScript;
import jobeff.source.ScriptText;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** A script with {@code #PBS} lines, whose request is changed in the form in which it is written. */
record PbsScript(String text) implements JobScript {
    private static final Pattern CHUNKS = Pattern.compile("(\\d{1,6})(?::.*)?");

    static String size(long bytes) {
        return Changes.size(bytes).toLowerCase(Locale.ROOT) + "b";
    }

    @Override
    public @Nullable String jobName() {
        return new Directives(text, "#PBS", false).jobName();
    }

    @Override
    public String edited(Changes changes) {
        Directives script = new Directives(text, "#PBS", false);
        ScriptText.Place select = script.resource("select");
        Long cpus = changes.cpus();
        if (select != null && (cpus != null || changes.memoryPerNodeBytes() != null)) {
            script.edits().replace(select, chunks(select, changes, script));
        } else if (select == null) {
            ScriptText.Place nodes = script.resource("nodes");
            if (cpus != null && nodes != null) {
                script.edits()
                        .replace(
                                nodes,
                                with(nodes.value(), "ppn", Long.toString(Math.max(1, cpus / count(nodes, script)))));
            } else if (cpus != null) {
                script.set("ncpus", changes.before().cpus(), cpus, cpus.toString(), Notation::count);
            }
            boolean perProcess = script.resource("pmem") != null && script.resource("mem") == null;
            if (changes.totalMemoryBytes() > 0
                    && (changes.memoryPerNodeBytes() != null || (perProcess && cpus != null))) {
                long bytes = changes.totalMemoryBytes()
                        / (perProcess
                                ? Math.max(1, cpus == null ? changes.before().cpus() : cpus)
                                : 1);
                script.set(
                        perProcess ? "pmem" : "mem",
                        changes.before().memoryBytes()
                                / (perProcess ? Math.max(1, changes.before().cpus()) : 1),
                        bytes,
                        size(bytes),
                        value -> Notation.bytes(value, false));
            }
        }
        if (changes.timeSeconds() != null) {
            script.set(
                    "walltime",
                    changes.limitBefore(),
                    changes.timeSeconds(),
                    Notation.clock(changes.timeSeconds()),
                    Notation::seconds);
        }
        return script.edits().edited();
    }

    private static long count(ScriptText.Place chunks, Directives script) {
        if (chunks.value().contains("+")) {
            throw Failure.of("its chunks differ, so only you can say which of them to change");
        } else if (chunks.value().contains("$")) {
            throw script.edits().unreadable(chunks, "#PBS");
        }
        Matcher count = CHUNKS.matcher(chunks.value());
        return count.matches() ? Math.max(1, Long.parseLong(count.group(1))) : 1;
    }

    /** A chunk keeps a CPU for each of its MPI ranks. */
    private static String chunks(ScriptText.Place select, Changes changes, Directives script) {
        long chunks = count(select, script);
        String value = select.value();
        if (changes.cpus() != null) {
            Matcher ranks = Pattern.compile("mpiprocs=(\\d{1,6})").matcher(value);
            value = with(
                    value,
                    "ncpus",
                    Long.toString(Math.max(
                            (changes.cpus() + chunks - 1) / chunks,
                            ranks.find() ? Long.parseLong(ranks.group(1)) : 1)));
        }
        return changes.memoryPerNodeBytes() == null
                ? value
                : with(value, "mem", size(changes.totalMemoryBytes() / chunks));
    }

    private static String with(String chunk, String key, String value) {
        Matcher old = Pattern.compile("(?<=^|:)" + key + "=[^:]*").matcher(chunk);
        return old.find() ? old.replaceFirst(key + "=" + value) : chunk + ":" + key + "=" + value;
    }
}
