package jobeff.analysis.advice;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jobeff.model.Changes;
import org.jspecify.annotations.Nullable;

/** Writes a request in the words of the workflow engine that submits the jobs. */
final class WorkflowLines {
    private WorkflowLines() {}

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
                        bytes == null ? null : "        mem_mb=" + Changes.mebibytes(bytes) + ",",
                        minutes == null ? null : "        runtime=" + minutes + ",");
            // Job names join a process's scopes with underscores, where selectors have colons.
            case NEXTFLOW ->
                Stream.of(
                        "withName: '" + request.rule().replace("_", "[_:]") + "' {",
                        cpus == null ? null : "    cpus = " + cpus,
                        bytes == null
                                ? null
                                : "    memory = '" + Changes.size(bytes).replaceFirst("[MG]", " $0B") + "'",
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
