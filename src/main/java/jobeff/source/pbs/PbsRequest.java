package jobeff.source.pbs;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Resources;
import jobeff.model.TaskRange;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** What a PBS job held, and where. */
record PbsRequest(
        Resources held, List<String> hosts, @Nullable String form, Notes notes) {
    private static final String LIST = "Resource_List.";
    /** In the order in which they count. Those that start with p are for each process. */
    static final List<String> MEMORY = List.of("mem", "pmem", "vmem", "pvmem");

    private static final Pattern NODES = Pattern.compile("(\\d{1,6})(?::.*)?");

    /** Torque's {@code ncpus} can say 1 for many, and PBS Pro's {@code nodect} counts chunks. */
    static PbsRequest of(Map<String, String> values, boolean torque) {
        Set<String> hosts = new LinkedHashSet<>();
        long slots = 0;
        for (String part : values.getOrDefault("exec_host", "").split("\\+", -1)) {
            int slash = part.indexOf('/');
            if (slash > 0) {
                hosts.add(part.substring(0, slash));
                int star = part.indexOf('*');
                slots += star > 0
                        ? Math.max(0, Notation.count(part.substring(star + 1)))
                        : torque ? TaskRange.parse(part.substring(slash + 1)).size() : 1;
            }
        }
        String nodes = values.get("Resource_List.nodes");
        long ncpus = Notation.count(values.get("Resource_List.ncpus"));
        long asked = nodes == null ? UNKNOWN : each(nodes, "ppn", 1);
        long cpus = !torque && known(ncpus)
                ? ncpus
                : Math.max(
                        Amount.positive(slots),
                        asked > 0 || slots > 0
                                ? asked
                                : Math.max(ncpus, Notation.count(values.get("Resource_List.procs"))));
        long gpus = Amount.or(
                Notation.count(values.get("Resource_List.ngpus")),
                Amount.or(Notation.count(values.get("Resource_List.gpu")), nodes == null ? 0 : each(nodes, "gpus", 0)));
        long width = Notation.count(values.get(LIST + "mppwidth"));
        if (width > 0) {
            return ofCray(values, width, gpus);
        }
        String memory = "";
        Notes notes = Notes.NONE;
        long bytes = UNKNOWN;
        for (int index = 0; index < MEMORY.size() && !known(bytes); index++) {
            memory = MEMORY.get(index);
            long size = Notation.bytes(values.get(LIST + memory), false);
            notes = notes.withIf(size > 0 && size < Amount.MIB, Note.DOUBTFUL_MEMORY_REQUEST);
            bytes = size < Amount.MIB
                    ? UNKNOWN
                    : Amount.positive(Amount.times(size, memory.startsWith("p") ? cpus : 1));
        }
        String select = values.get("Resource_List.select");
        String form = nodes != null ? "nodes=" + nodes : select != null ? "select=" + select : null;
        long count = hosts.isEmpty() || (torque && asked > slots)
                ? Notation.count(values.get("Resource_List.nodect"))
                : hosts.size();
        boolean spelledOut =
                known(bytes) && !memory.equals("mem") && (form == null || !form.contains(":" + memory + "="));
        return new PbsRequest(
                new Resources(count, cpus, gpus, bytes, UNKNOWN),
                List.copyOf(hosts),
                spelledOut
                        ? requireNonNullElse(form, "ncpus=" + cpus) + " " + memory + "=" + values.get(LIST + memory)
                        : form,
                notes.withIf(known(bytes) && memory.endsWith("vmem"), Note.VIRTUAL_MEMORY_REQUEST));
    }

    /** On a Cray, exec_host is the service node that ran the script, and mppmem is for each rank. */
    private static PbsRequest ofCray(Map<String, String> values, long width, long gpus) {
        long cpus = Amount.times(width, Math.max(1, Notation.count(values.get(LIST + "mppdepth"))));
        long bytes = Amount.positive(Amount.times(Notation.bytes(values.get(LIST + "mppmem"), false), width));
        return new PbsRequest(
                new Resources(Notation.count(values.get(LIST + "mppnodect")), cpus, gpus, bytes, UNKNOWN),
                List.of(),
                null,
                Notes.NONE.with(Note.USE_ON_OTHER_NODES));
    }

    /** A property's sum over a request such as {@code 2:ppn=4+big:ppn=8}. */
    private static long each(String nodes, String property, long usual) {
        long sum = 0;
        for (String part : nodes.split("\\+", -1)) {
            Matcher count = NODES.matcher(part);
            int at = part.indexOf(":" + property + "=");
            sum += (count.matches() ? Long.parseLong(count.group(1)) : 1)
                    * (at < 0
                            ? usual
                            : Math.min(
                                    1 << 20, Math.max(0, Notation.count(part.substring(at + property.length() + 2)))));
        }
        return sum;
    }
}
