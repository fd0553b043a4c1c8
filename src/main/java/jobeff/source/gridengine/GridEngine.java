package jobeff.source.gridengine;

import java.util.List;
import jobeff.model.Dialect;
import jobeff.model.JobSelector;
import jobeff.source.JobScript;
import jobeff.source.LiveSource;
import jobeff.source.SavedFormat;
import jobeff.source.Scheduler;
import jobeff.source.TextOptions;
import jobeff.source.script.Directives;
import org.jspecify.annotations.Nullable;

/** The Grid Engine family, as jobeff sees it. */
public final class GridEngine implements Scheduler {
    static final Dialect DIALECT = new GridDialect();

    @Override
    public Dialect dialect() {
        return DIALECT;
    }

    @Override
    public List<String> names() {
        return List.of("gridengine", "sge", "uge");
    }

    @Override
    public List<String> programs() {
        return List.of("qacct", "qconf");
    }

    @Override
    public LiveSource live(Access access) {
        return new LiveGridEngine(access);
    }

    @Override
    public List<SavedFormat> formats(TextOptions text) {
        return List.of(new GridAccounting(text.settings().schedulers(), text, false));
    }

    /** Its tasks are written as HTCondor's processes are. */
    @Override
    public @Nullable JobSelector selector(String text) {
        return null;
    }

    @Override
    public boolean directsIn(String script) {
        return Directives.Grammar.GRID_ENGINE.directsIn(script);
    }

    @Override
    public @Nullable JobScript script(String text, String fileName) {
        return directsIn(text) || text.startsWith("#!") ? new GridScript(text, fileName) : null;
    }
}
