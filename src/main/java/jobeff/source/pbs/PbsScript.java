package jobeff.source.pbs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Job;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.source.Diagnostics;
import jobeff.source.JobScript;
import jobeff.source.script.DirectiveWord;
import jobeff.source.script.Directives;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** A script with {@code #PBS} lines, whose request is changed in the form in which it is written. */
final class PbsScript implements JobScript {
    /** qsub's options that take no value. */
    static final String FLAGS = "fFhIVXxzGn";

    private final String text;
    private final Directives script;
    private final List<DirectiveWord> resources = new ArrayList<>();
    private final List<String> options = new ArrayList<>();
    private @Nullable String name;

    PbsScript(String text) {
        this.text = text;
        script = new Directives(text, Directives.Grammar.PBS);
        for (Iterator<DirectiveWord> words = script.words().iterator(); words.hasNext(); ) {
            DirectiveWord word = words.next();
            int at = 1;
            while (at < word.text().length() && FLAGS.indexOf(word.text().charAt(at)) >= 0) {
                at++;
            }
            if (!word.text().startsWith("-")) {
                throw Failure.of(Diagnostics.quote(word.text()) + " in its #PBS lines belongs to no option");
            } else if (at < word.text().length() && (at + 1 < word.text().length() || words.hasNext())) {
                DirectiveWord value = at + 1 < word.text().length()
                        ? word.part(at + 1, word.text().length())
                        : words.next();
                options.add("-" + word.text().charAt(at) + value.text());
                if (word.text().charAt(at) == 'l') {
                    resources.addAll(value.split(", "));
                } else if (word.text().charAt(at) == 'N') {
                    name = new String(value.text().getBytes(ISO_8859_1), UTF_8);
                }
            }
        }
    }

    /** The values that its directives give an option such as {@code -J}, in order. */
    List<String> given(String option) {
        return options.stream()
                .filter(text -> text.startsWith(option))
                .map(text -> text.substring(option.length()))
                .toList();
    }

    static String size(long bytes) {
        return Changes.size(bytes).toLowerCase(Locale.ROOT) + "b";
    }

    private static long bytes(String size) {
        return Notation.bytes(size, false);
    }

    @Override
    public @Nullable String jobName() {
        return name;
    }

    /** All values of a resource are changed together, since the first counts in OpenPBS and the last in Torque. */
    private static List<DirectiveWord> values(List<DirectiveWord> pairs, String resource) {
        return pairs.stream()
                .flatMap(pair -> Stream.ofNullable(pair.valueOf(resource)))
                .toList();
    }

    private @Nullable DirectiveWord chunks(String resource) {
        List<DirectiveWord> all = values(resources, resource);
        if (all.size() > 1) {
            throw Failure.of(resource + " is given more than once");
        }
        return all.isEmpty() ? null : all.get(0);
    }

    @Override
    public ScriptRequest request(Job job) {
        Map<String, String> values = new HashMap<>();
        resources.forEach(pair -> values.putIfAbsent(
                "Resource_List." + pair.text().split("=", 2)[0],
                pair.text().substring(pair.text().indexOf('=') + 1)));
        long limit = Notation.seconds(values.get("Resource_List.walltime"));
        String select = values.get("Resource_List.select");
        if (select == null) {
            Resources asked = PbsRequest.of(values, true).held();
            return new ScriptRequest(asked.cpus(), asked.memoryBytes(), limit);
        }
        long count = select.contains("+") ? UNKNOWN : Amount.or(Notation.count(select), 1);
        Map<String, String> chunk = new HashMap<>();
        Stream.of(select.split(":", -1))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> chunk.put(pair[0], pair[1]));
        return new ScriptRequest(
                Amount.times(count, Notation.count(chunk.get("ncpus"))),
                Amount.times(count, Notation.bytes(chunk.getOrDefault("mem", chunk.get("vmem")), false)),
                limit);
    }

    @Override
    public String edited(Changes changes) {
        return new PbsScript(text).apply(changes);
    }

    private String apply(Changes changes) {
        PbsForm form = PbsForm.of(changes.job());
        DirectiveWord select = chunks("select");
        boolean jobWide = Stream.of("ncpus", "mem", "nodes")
                .anyMatch(resource -> !values(resources, resource).isEmpty());
        if (changes.cpus() != null || changes.memoryPerNodeBytes() != null) {
            if (select != null && jobWide) {
                throw Failure.of("it has both select and job-wide resources, which qsub refuses");
            } else if (select != null) {
                editChunks(select, form.memory(), changes);
            } else if (!jobWide && form.kind().equals("select") && form.memory().equals("mem")) {
                // Its jobs got their select elsewhere, and a job-wide request would clash with that.
                script.add("-l select=" + form.chunkAfter(changes));
            } else {
                editCpus(changes);
                editMemory(form.memory(), changes);
            }
        }
        if (changes.timeSeconds() != null) {
            set(
                    "walltime",
                    changes.before(Resource.TIME),
                    changes.timeSeconds(),
                    Notation.clock(changes.timeSeconds()),
                    Notation::seconds);
        }
        return script.edited();
    }

    private void set(String resource, long before, long advised, String written, ToLongFunction<String> reading) {
        if (values(resources, resource).isEmpty()) {
            script.add("-l " + resource + "=" + written);
        }
        script.move(values(resources, resource), before, advised, written, reading);
    }

    private void editCpus(Changes changes) {
        Long cpus = changes.cpus();
        DirectiveWord nodes = chunks("nodes");
        if (cpus != null && nodes != null) {
            long count = count(nodes);
            setInChunk(
                    nodes,
                    "ppn",
                    changes.before().cpus() / count,
                    Math.max(1, cpus / count),
                    Long::toString,
                    Notation::count);
            script.move(values(resources, "ncpus"), changes.before().cpus(), cpus, cpus.toString(), Notation::count);
        } else if (cpus != null && !values(resources, "procs").isEmpty()) {
            set("procs", changes.before().cpus(), cpus, cpus.toString(), Notation::count);
        } else if (cpus != null) {
            set("ncpus", changes.before().cpus(), cpus, cpus.toString(), Notation::count);
        }
    }

    /** A request for each process would shrink with the CPUs. */
    private void editMemory(String judged, Changes changes) {
        String resource = values(resources, judged).isEmpty()
                ? PbsRequest.MEMORY.stream()
                        .filter(other -> other.endsWith("vmem") == judged.endsWith("vmem")
                                && !values(resources, other).isEmpty())
                        .findFirst()
                        .orElse(judged)
                : judged;
        boolean perProcess = resource.startsWith("p");
        long before = perProcess ? Math.max(1, changes.before().cpus()) : 1;
        long after = perProcess ? requireNonNullElse(changes.cpus(), before) : 1;
        if (changes.totalMemoryBytes() > 0 && (changes.memoryPerNodeBytes() != null || after != before)) {
            long bytes = changes.totalMemoryBytes() / after;
            set(resource, changes.before().memoryBytes() / before, bytes, size(bytes), PbsScript::bytes);
        }
    }

    static void requireRoomForRanks(long ranks, long cpus) {
        if (ranks > cpus) {
            throw Failure.of("it asks for more MPI ranks than the advised CPUs");
        }
    }

    private void editChunks(DirectiveWord select, String memory, Changes changes) {
        long count = count(select);
        if (changes.cpus() != null) {
            long cpus = (changes.cpus() + count - 1) / count;
            for (DirectiveWord ranks : values(select.split(":"), "mpiprocs")) {
                requireRoomForRanks(script.read(ranks, Notation::count), cpus);
            }
            setInChunk(select, "ncpus", changes.before().cpus() / count, cpus, Long::toString, Notation::count);
            script.move(
                    values(select.split(":"), "ompthreads"),
                    Long.MAX_VALUE,
                    cpus,
                    Long.toString(cpus),
                    Notation::count);
        }

        if (memory.startsWith("p") || !values(resources, memory).isEmpty()) {
            editMemory(memory, changes);
        } else if (changes.memoryPerNodeBytes() != null) {
            setInChunk(
                    select,
                    memory,
                    changes.before().memoryBytes() / count,
                    changes.totalMemoryBytes() / count,
                    PbsScript::size,
                    PbsScript::bytes);
        }
    }

    private void setInChunk(
            DirectiveWord chunk,
            String key,
            long before,
            long advised,
            LongFunction<String> writing,
            ToLongFunction<String> reading) {
        List<DirectiveWord> values = values(chunk.split(":"), key);
        if (values.isEmpty()) {
            script.append(chunk, ":" + key + "=" + writing.apply(advised));
        }
        script.move(values, before, advised, writing.apply(advised), reading);
    }

    private long count(DirectiveWord chunks) {
        if (chunks.text().contains("+")) {
            throw Failure.of("its chunks differ, so only you can say which of them to change");
        }
        DirectiveWord first = chunks.split(":").get(0);
        return first.text().matches("[A-Za-z].*") ? 1 : Math.max(1, script.read(first, Notation::count));
    }
}
