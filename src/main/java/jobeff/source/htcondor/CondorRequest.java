package jobeff.source.htcondor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobRequest;
import jobeff.model.JobState;
import jobeff.model.Net;
import jobeff.model.Resource;
import jobeff.model.Retry;
import jobeff.model.ShellWords;
import org.jspecify.annotations.Nullable;

/** The lines of a submit file, and the commands that let held jobs run again or run the rest of a DAG. */
record CondorRequest(Job job) implements JobRequest {
    private static final Pattern ARGUMENT = Pattern.compile("(?:'[^']*+'|[^\\s']++)++");

    /** What condor_submit_dag passes on to DAGMan, less what would start the DAG anew or from elsewhere, such as -force. */
    private static final Set<String> KEPT_FLAGS = Set.of(
            "-usedagdir -alwaysrunpost -dontalwaysrunpost -import_env -do_recurse -suppress_notification -dont_suppress_notification -allowversionmismatch"
                    .split(" "));

    private static final Set<String> KEPT_WITH_VALUE = Set.of(
            "-maxjobs -maxidle -maxpre -maxpost -maxhold -priority -include_env -insert_env -notification -outfile_dir -debug -submitmethod -dagman"
                    .split(" "));

    /** HTCondor 23.9 writes these unasked. */
    private static final Set<String> DEFAULTS = Set.of("-maxidle 1000", "-dagman /usr/bin/condor_dagman");

    @Override
    public List<String> lines(Changes changes) {
        List<String> lines = new ArrayList<>();
        if (changes.cpus() != null) {
            lines.add("request_cpus = " + changes.cpus());
        }
        if (changes.memoryPerNodeBytes() != null) {
            lines.add("request_memory = " + Changes.size(changes.memoryPerNodeBytes()) + "B");
        }
        if (changes.diskBytes() != null) {
            lines.add("request_disk = " + Changes.size(changes.diskBytes()) + "B");
        }
        return lines;
    }

    @Override
    public @Nullable String whyNoNet() {
        if (job.flag(Field.FORWARDED)) {
            return "the job runs in another batch system (the grid universe)";
        }
        return job.allocated().nodes() > 1 ? "the job has several nodes" : null;
    }

    @Override
    public List<String> lines(Changes changes, Net net) {
        long first = requireNonNull(changes.memoryPerNodeBytes());
        long later = requireNonNull(net.memoryPerNodeBytes());
        List<String> lines = new ArrayList<>(lines(changes));
        if (CondorNet.hasCommand(job)) {
            lines.add(CondorNet.COMMAND + " = " + Changes.size(later) + "B");
        } else {
            lines.replaceAll(line ->
                    line.startsWith("request_memory") ? "request_memory = " + CondorNet.growing(first, later) : line);
            lines.add("periodic_release = " + CondorNet.RELEASE);
        }
        return lines;
    }

    @Override
    public String whereNetGoes() {
        return "If the submit file already retries with more memory, keep that size where it is larger.";
    }

    @Override
    public Set<Resource> fixedParts() {
        return Set.of(Resource.TIME);
    }

    /** Null for a job that has left the queue, since its submit file would queue all its jobs again. */
    @Override
    public Retry.@Nullable ShellCommand retry(Retry retry) {
        Job job = retry.job();
        if (job.state() != JobState.HELD) {
            return job.flag(Field.DAG_NODES) ? rescue(job) : null;
        }
        List<String> jobs = new ArrayList<>(
                retry.otherCluster() && job.text(Field.CLUSTER) != null ? List.of("-name", job.cluster()) : List.of());
        BitSet tasks = retry.tasks();
        (tasks == null ? LongStream.of(job.id().index()) : tasks.stream().asLongStream())
                .forEach(task -> jobs.add(job.id().number() + "." + task));
        String edit = editedAttribute(retry.changes());
        String named = ShellWords.line(jobs);
        return new Retry.ShellCommand(
                (edit == null ? "" : "condor_qedit " + named + " " + edit + " && ") + "condor_release " + named,
                List.of());
    }

    private @Nullable String editedAttribute(Changes changes) {
        if (changes.memoryPerNodeBytes() != null) {
            return "RequestMemory " + Changes.mebibytes(changes.memoryPerNodeBytes());
        }
        if (changes.diskBytes() != null) {
            return "RequestDisk " + changes.diskBytes() / Amount.KIB;
        }
        return changes.timeSeconds() == null ? null : ShellWords.quoted(limitAttribute()) + " " + changes.timeSeconds();
    }

    /** The job's attribute that holds the time limit that it passed. */
    private String limitAttribute() {
        return requireNonNullElse(job.text(Field.REQUEST_FORM), "").split(" ", -1)[0];
    }

    /** DAGMan takes up its latest rescue file by itself. */
    private static Retry.@Nullable ShellCommand rescue(Job manager) {
        List<String> arguments = ARGUMENT.matcher(requireNonNullElse(manager.text(Field.SUBMIT_LINE), ""))
                .results()
                .map(word -> word.group().replaceAll("'((?:[^']|'')*+)'", "$1").replace("''", "'"))
                .toList();
        List<String> command = new ArrayList<>(List.of("condor_submit_dag"));
        List<String> files = new ArrayList<>();
        for (int at = 0; at < arguments.size(); at++) {
            String option = arguments.get(at).toLowerCase(Locale.ROOT);
            String value = at + 1 < arguments.size() ? arguments.get(at + 1) : "0";
            if (option.equals("-dag")) {
                files.add(value.startsWith("-") ? "./" + value : value);
            } else if (KEPT_FLAGS.contains(option)) {
                command.add(option);
            } else if (KEPT_WITH_VALUE.contains(option) && !DEFAULTS.contains(option + " " + value)) {
                command.addAll(List.of(option, value));
                at++;
            }
        }
        command.addAll(files);
        List<String> guesses = command.contains("-import_env") || command.contains("-include_env")
                ? List.of("The DAG takes variables from your shell, so set them as they were.")
                : List.of();
        String directory = manager.text(Field.WORKDIR);
        return files.isEmpty() || directory == null || !directory.startsWith("/")
                ? null
                : new Retry.ShellCommand(
                        "cd " + ShellWords.quoted(directory) + " && " + ShellWords.line(command), guesses);
    }
}
