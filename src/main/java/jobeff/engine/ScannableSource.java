package jobeff.engine;

import jobeff.analysis.Analysis;
import jobeff.analysis.RunStore;
import jobeff.model.Settings;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.Query;

/** A source that keeps its runs in a store of its own, and so need not read them all first. */
public interface ScannableSource extends JobSource {
    /** What goes wrong during a scan reaches the diagnostics before its part returns. */
    RunStore store(Query query, Analysis.Reads reads, Settings settings, Diagnostics diagnostics);
}
