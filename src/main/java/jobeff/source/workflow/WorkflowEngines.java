package jobeff.source.workflow;

import java.util.List;
import jobeff.model.Amount;
import jobeff.model.Dialect;
import jobeff.model.JobId;
import jobeff.model.JobSelector;
import jobeff.source.FileSource;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;

/** The records that Nextflow and Snakemake keep of their tasks. */
public final class WorkflowEngines implements FileSource {
    /** Whether a text is a task's hash as Nextflow shows it, such as 3f/a91c07. */
    public static boolean isHash(String text) {
        return text.matches("[0-9a-f]{2}/[0-9a-f]{6}");
    }

    /** The task that is shown with this id, which no scheduler gave. */
    public static JobSelector selector(String shown) {
        return new JobSelector(JobId.Form.PLAIN, TaskDialect.own(shown).number(), Amount.UNKNOWN, shown);
    }

    @Override
    public List<SavedFormat> formats(TextOptions text) {
        SeenTasks seen = new SeenTasks();
        return List.of(
                new NextflowReport(seen),
                new NextflowTrace(text, seen),
                new SnakemakeBenchmarks(),
                new EfficiencyReport(),
                new NextflowLog());
    }

    @Override
    public List<Dialect> dialects() {
        return List.of(TaskDialect.TASKS);
    }
}
