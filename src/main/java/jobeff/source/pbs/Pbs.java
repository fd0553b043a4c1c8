package jobeff.source.pbs;

import static jobeff.model.Amount.UNKNOWN;

import java.util.List;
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
import jobeff.source.script.Directives;
import org.jspecify.annotations.Nullable;

/** The PBS family, as jobeff sees it. */
public final class Pbs implements Scheduler {
    static final Dialect PRO = new PbsDialect(false);
    static final Dialect TORQUE = new PbsDialect(true);

    @Override
    public Dialect dialect() {
        return PRO;
    }

    @Override
    public List<Dialect> dialects() {
        return List.of(PRO, TORQUE);
    }

    @Override
    public List<String> names() {
        return List.of("pbs", "openpbs", "pbspro", "torque");
    }

    @Override
    public List<String> programs() {
        return List.of("qselect", "pbsnodes");
    }

    @Override
    public LiveSource live(Access access) {
        return new LivePbs(access);
    }

    @Override
    public List<SavedFormat> formats(TextOptions text) {
        return List.of(new PbsLog(text), new PbsStatus(text.zone(), UNKNOWN));
    }

    @Override
    public @Nullable JobSelector selector(String text) {
        Matcher id = Pattern.compile(
                        "(\\d{1,15})(?:\\[(\\d{0,10})])?(?:\\.(?!batch|extern|txt$|log$|out$|csv$|json|gz$)[A-Za-z][\\w.-]*)?")
                .matcher(text);
        return !id.matches()
                ? null
                : id.group(2) == null || id.group(2).isEmpty()
                        ? JobSelector.whole(Long.parseLong(id.group(1)))
                        : new JobSelector(
                                JobId.Form.TASK, Long.parseLong(id.group(1)), Long.parseLong(id.group(2)), text);
    }

    @Override
    public boolean directsIn(String script) {
        return Directives.Grammar.PBS.directsIn(script);
    }

    @Override
    public @Nullable JobScript script(String text, String fileName) {
        return directsIn(text) || text.startsWith("#!") ? new PbsScript(text) : null;
    }
}
