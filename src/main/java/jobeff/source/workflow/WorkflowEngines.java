package jobeff.source.workflow;

import java.util.List;
import jobeff.model.Dialect;
import jobeff.source.FileSource;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;

/** The records that Nextflow and Snakemake keep of their tasks. */
public final class WorkflowEngines implements FileSource {
    @Override
    public List<SavedFormat> formats(TextOptions text) {
        SeenTasks seen = new SeenTasks();
        return List.of(
                new NextflowReport(seen), new NextflowTrace(text, seen), new SnakemakeBenchmarks(), new NextflowLog());
    }

    @Override
    public List<Dialect> dialects() {
        return List.of(TaskDialect.TASKS);
    }
}
