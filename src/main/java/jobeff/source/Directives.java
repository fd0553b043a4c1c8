package jobeff.source;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Changes;
import org.jspecify.annotations.Nullable;

/** Writes a request in the words that its scheduler, or the workflow engine above it, takes. */
public interface Directives {
    List<String> lines(Changes request);

    /** The option that submits these tasks of an array again, if the scheduler has one. */
    default @Nullable String resubmission(String tasks) {
        return null;
    }

    /** A size as {@code 500M} or {@code 4G}, which every scheduler reads in powers of 1024. */
    static String size(long bytes) {
        return bytes % Amount.GIB == 0 ? bytes / Amount.GIB + "G" : mebibytes(bytes) + "M";
    }

    static long mebibytes(long bytes) {
        return (bytes + Amount.MIB - 1) / Amount.MIB;
    }

    /** The block for a Snakemake rule or a Nextflow process; null for any other job. Their names are plain words. */
    static @Nullable List<String> forWorkflow(Changes request) {
        Long cpus = request.cpus();
        Long bytes = request.memoryPerNodeBytes();
        Long minutes = request.timeSeconds() == null ? null : (request.timeSeconds() + 59) / 60;
        Stream<@Nullable String> lines = switch (request.workflow()) {
            case NONE -> Stream.empty();
            case SNAKEMAKE ->
                Stream.of(
                        "rule " + request.rule() + ":",
                        cpus == null ? null : "    threads: " + cpus,
                        bytes == null && minutes == null ? null : "    resources:",
                        bytes == null ? null : "        mem_mb=" + mebibytes(bytes) + ",",
                        minutes == null ? null : "        runtime=" + minutes + ",");
            // Job names join a process's scopes with underscores, where selectors have colons.
            case NEXTFLOW ->
                Stream.of(
                        "withName: '" + request.rule().replace("_", "[_:]") + "' {",
                        cpus == null ? null : "    cpus = " + cpus,
                        bytes == null ? null : "    memory = '" + size(bytes).replaceFirst("[MG]", " $0B") + "'",
                        minutes == null
                                ? null
                                : "    time = '" + (minutes % 60 == 0 ? minutes / 60 + "h" : minutes + "m") + "'",
                        "}");
        };
        return request.workflow() == Changes.Workflow.NONE
                ? null
                : lines.filter(Objects::nonNull).toList();
    }
}
