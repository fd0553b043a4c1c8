package jobeff.source.htcondor;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import jobeff.source.Diagnostics;
import org.jspecify.annotations.Nullable;

/** The table of use, requests and allocations that ends an eviction or a termination. Empty cells are only blanks. */
final class ResourceTable {
    private static final Set<String> RESOURCES = Set.of("cpus", "memory", "disk", "gpus", "gpusmemory", "timeslotbusy");
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|\\S+");
    /** Cells are aligned to the right, but a whole number leaves room for the decimals of others in its column. */
    private static final int DECIMALS = 3;

    /** A quarter of the smallest slot that HTCondor gives out by default. */
    private static final int SMALLEST_REQUEST_MIB = 32;

    private final Map<String, Object> cells = new HashMap<>();

    /** Empty if the event has no table. {@code problem} hears of each row that cannot be read. */
    ResourceTable(LogEvent event, Consumer<String> problem) {
        List<MatchResult> headings = List.of();
        for (String line : event.lines()) {
            String resource = line.split("[\\s:]", 2)[0].toLowerCase(Locale.ROOT);
            if (line.startsWith("Partitionable Resources")) {
                headings = words(line);
            } else if (!headings.isEmpty() && RESOURCES.contains(resource) && !read(resource, words(line), headings)) {
                problem.accept("the row " + Diagnostics.quote(line) + " does not fit the columns of its table");
            }
        }
    }

    private static List<MatchResult> words(String line) {
        return WORD.matcher(line.substring(line.indexOf(':') + 1)).results().toList();
    }

    private boolean read(String resource, List<MatchResult> words, List<MatchResult> headings) {
        Map<String, Object> row = new HashMap<>();
        long numeric = headings.stream()
                .filter(heading -> !heading.group().equals("Assigned"))
                .count();
        boolean full = words.size() <= headings.size()
                && words.stream().filter(word -> !word.group().startsWith("\"")).count() >= numeric;
        for (int place = 0; place < words.size(); place++) {
            MatchResult word = words.get(place);
            String heading = full ? headings.get(place).group() : headingOver(word, headings);
            Object value = LongForm.literal(word.group());
            if (heading == null
                    || (value == null && Character.isDigit(word.group().charAt(0)))) {
                return false;
            }
            if (value != null) {
                row.put(resource + " " + heading, value);
            }
        }
        cells.putAll(row);
        return true;
    }

    private static @Nullable String headingOver(MatchResult word, List<MatchResult> headings) {
        if (word.group().startsWith("\"")) {
            return "Assigned";
        }
        return headings.stream()
                .filter(heading -> heading.end() == word.end() || heading.end() == word.end() + DECIMALS)
                .map(MatchResult::group)
                .findFirst()
                .orElse(null);
    }

    @Nullable
    Double used(String resource) {
        return number(resource + " Usage");
    }

    private @Nullable Double number(String cell) {
        return cells.get(cell) instanceof Double number ? number : null;
    }

    /** Leaves an attribute as it is where its cell is empty. */
    void copyTo(Ad ad) {
        copy("cpus Request", Attribute.RequestCpus, ad);
        copy("cpus Allocated", Attribute.CpusProvisioned, ad);
        copy("memory Allocated", Attribute.MemoryProvisioned, ad);
        copy("disk Usage", Attribute.DiskUsage, ad);
        copy("gpus Request", Attribute.RequestGPUs, ad);
        copy("gpus Allocated", Attribute.GPUsProvisioned, ad);
        copy("gpus Assigned", Attribute.AssignedGPUs, ad);
        copy("gpus Usage", Attribute.GPUsAverageUsage, ad);
        copy("gpusmemory Usage", Attribute.GPUsMemoryUsage, ad);
        copyRequest("memory", Attribute.RequestMemory, ad);
        copyRequest("disk", Attribute.RequestDisk, ad);
    }

    private void copy(String cell, Attribute attribute, Ad ad) {
        if (cells.containsKey(cell)) {
            ad.put(attribute, cells.get(cell));
        }
    }

    /**
     * The log has a request as it evaluated at some moment. The default one, and others that are expressions over the
     * job's use, give that use back, or more than the job was given, or in 23.9 the size of the executable.
     */
    private void copyRequest(String resource, Attribute attribute, Ad ad) {
        Double request = number(resource + " Request");
        Double allocated = number(resource + " Allocated");
        if (request == null) {
            return;
        }
        boolean echoesUse = request.equals(used(resource)) && !request.equals(allocated);
        boolean aboveSlot = allocated != null && request > allocated;
        boolean tiny = attribute == Attribute.RequestMemory && request < SMALLEST_REQUEST_MIB;
        ad.put(attribute, echoesUse || aboveSlot || tiny ? null : request);
    }
}
