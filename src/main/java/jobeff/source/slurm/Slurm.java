package jobeff.source.slurm;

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
import jobeff.source.slurm.json.SacctJson;
import jobeff.source.slurm.live.LiveSlurm;
import jobeff.source.slurm.text.SacctText;
import org.jspecify.annotations.Nullable;

/** Slurm, as jobeff sees it. */
public final class Slurm implements Scheduler {
    public static final Dialect DIALECT = new SlurmDialect();

    private static final String JSON = "--sacct-json";
    private static final String PASSED_ON = "--sacct-arg";

    /** {@code 123.0} is left to HTCondor's grammar, whose selector takes a Slurm job whole. */
    private static final Pattern ID =
            Pattern.compile("(\\d{1,15})(?:([_+])(\\d{1,10})(?:\\.\\d+)?)?(?:\\.(?:batch|extern))?");

    @Override
    public Dialect dialect() {
        return DIALECT;
    }

    @Override
    public boolean directsIn(String script) {
        return script.startsWith("#SBATCH") || script.contains("\n#SBATCH");
    }

    @Override
    public List<String> names() {
        return List.of("slurm");
    }

    @Override
    public List<String> programs() {
        return List.of("sacct");
    }

    @Override
    public List<OwnOption> options() {
        return List.of(
                new OwnOption(JSON, null, "Ask sacct for JSON in place of text.", ""),
                new OwnOption(
                        PASSED_ON,
                        "ARG",
                        "Pass an option on to sacct (repeatable).",
                        "an option for sacct, such as --sacct-arg=--federation"));
    }

    @Override
    public LiveSource live(Access access) {
        return new LiveSlurm(
                access.runner(),
                access.text(),
                access.options().containsKey(JSON),
                access.options().getOrDefault(PASSED_ON, List.of()),
                access.caller(),
                access.now());
    }

    @Override
    public List<SavedFormat> formats(TextOptions text) {
        return List.of(new SacctJson(), new SeffText(), new SacctText(text));
    }

    @Override
    public @Nullable JobSelector selector(String text) {
        Matcher id = ID.matcher(text);
        if (!id.matches()) {
            return null;
        }
        long number = Long.parseLong(id.group(1));
        if (id.group(2) == null) {
            return JobSelector.whole(number);
        }
        long index = Long.parseLong(id.group(3));
        return new JobSelector(
                id.group(2).equals("_") ? JobId.Form.TASK : JobId.Form.COMPONENT,
                number,
                index,
                number + id.group(2) + index);
    }

    @Override
    public @Nullable JobScript script(String text, String fileName) {
        return text.startsWith("#!") || text.contains("#SBATCH") ? new SbatchScript(text, fileName) : null;
    }

    @Override
    public @Nullable String ownJob(Map<String, String> variables) {
        String task = variables.get("SLURM_ARRAY_TASK_ID");
        return task != null && variables.containsKey("SLURM_ARRAY_JOB_ID")
                ? variables.get("SLURM_ARRAY_JOB_ID") + "_" + task
                : variables.get("SLURM_JOB_ID");
    }
}
