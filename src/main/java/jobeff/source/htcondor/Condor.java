package jobeff.source.htcondor;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Dialect;
import jobeff.model.JobId;
import jobeff.model.JobSelector;
import jobeff.source.JobScript;
import jobeff.source.LiveSource;
import jobeff.source.SavedFormat;
import jobeff.source.Scheduler;
import jobeff.source.TextOptions;
import org.jspecify.annotations.Nullable;

/** HTCondor, as jobeff sees it. */
public final class Condor implements Scheduler {
    static final Dialect DIALECT = new CondorDialect();

    private static final Pattern ID = Pattern.compile("(\\d{1,15})(?:\\.(\\d{1,10}))?");

    @Override
    public Dialect dialect() {
        return DIALECT;
    }

    @Override
    public List<String> names() {
        return List.of("htcondor", "condor");
    }

    @Override
    public List<String> programs() {
        return List.of("condor_q", "condor_history");
    }

    @Override
    public LiveSource live(Access access) {
        return new LiveCondor(access.runner());
    }

    @Override
    public List<SavedFormat> formats(TextOptions text) {
        return List.of(new EventLog(text.zone()), new CondorJson(), new CondorLong());
    }

    @Override
    public @Nullable JobSelector selector(String text) {
        return parse(text);
    }

    static @Nullable JobSelector parse(String text) {
        Matcher id = ID.matcher(text);
        if (!id.matches()) {
            return null;
        }
        long cluster = Long.parseLong(id.group(1));
        return id.group(2) == null
                ? JobSelector.whole(cluster)
                : new JobSelector(JobId.Form.PROCESS, cluster, Long.parseLong(id.group(2)), text);
    }

    @Override
    public Map<String, Double> priorities(Path file) {
        return Priorities.ofFile(file);
    }

    @Override
    public @Nullable JobScript script(String text, String fileName) {
        return SubmitFile.of(text);
    }

    @Override
    public boolean directsIn(String script) {
        return SubmitFile.of(script) != null;
    }
}
