package jobeff.engine;

import jobeff.analysis.RunStore;
import jobeff.model.Settings;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.Query;

/** A source whose runs can be scanned straight from its files, for an analysis that looks at each once and keeps none. */
public interface ScannableSource extends JobSource {
    /** What goes wrong during a scan reaches the diagnostics before its part returns. */
    RunStore store(Query query, Settings settings, Diagnostics diagnostics);
}
