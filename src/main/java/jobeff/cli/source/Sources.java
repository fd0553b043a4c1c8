package jobeff.cli.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import jobeff.model.Dialect;
import jobeff.source.FileSource;
import jobeff.source.JobSource;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;
import jobeff.source.demo.DemoCluster;
import jobeff.source.export.Exports;
import jobeff.source.record.JobRecords;
import jobeff.source.workflow.WorkflowEngines;

/** The one list of everything that jobeff reads: the schedulers, the workflow engines, its own exports, and the demo. */
public final class Sources {
    private Sources() {}

    /** The formats in the order in which they are tried. Slurm's delimited text has the weakest marks, so it comes last. */
    public static List<SavedFormat> formats(TextOptions text) {
        List<FileSource> sources = new ArrayList<>(Schedulers.ALL);
        sources.add(new WorkflowEngines());
        sources.add(new JobRecords());
        sources.add(new Exports(dialects()));
        Collections.reverse(sources);
        return sources.stream().flatMap(source -> source.formats(text).stream()).toList();
    }

    public static List<Dialect> dialects() {
        return Stream.<FileSource>concat(Schedulers.ALL.stream(), Stream.of(new WorkflowEngines(), new JobRecords()))
                .flatMap(source -> source.dialects().stream())
                .toList();
    }

    /** A made-up Slurm cluster. */
    public static JobSource demo() {
        return new DemoCluster(Schedulers.ALL.get(0).dialect());
    }
}
