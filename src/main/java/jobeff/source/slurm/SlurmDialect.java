package jobeff.source.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobRequest;
import jobeff.model.NodeUse;
import jobeff.model.Note;
import jobeff.model.Quirks;
import jobeff.model.Resizer;
import jobeff.model.Run;
import jobeff.model.Step;
import jobeff.model.Wording;
import org.jspecify.annotations.Nullable;

/** Slurm's ids and hosts, and what people who know seff should be told. */
final class SlurmDialect implements Dialect {
    private final Quirks quirks = new SlurmQuirks();

    @Override
    public String key() {
        return "SLURM";
    }

    @Override
    public String shown(JobId id) {
        return switch (id.form()) {
            case PLAIN, UNNAMED -> Long.toString(id.number());
            case TASK, PROCESS -> id.number() + "_" + id.index();
            case RANGE -> id.number() + "_[" + id.text() + "]";
            case COMPONENT -> id.number() + "+" + id.index();
        };
    }

    @Override
    public String resubmission(String tasks) {
        return "--array=" + tasks;
    }

    @Override
    public List<String> hosts(String list) {
        return HostList.expand(list);
    }

    @Override
    public String avoiding(List<String> hosts) {
        return "#SBATCH --exclude=" + String.join(",", hosts);
    }

    @Override
    public List<NodeUse> nodeUse(Job job) {
        return job.text(Field.NODE_USE) == null ? List.of() : Jobstats.nodes(requireNonNull(job.text(Field.NODE_USE)));
    }

    @Override
    public Quirks quirks() {
        return quirks;
    }

    @Override
    public JobRequest request(Job job) {
        return new SlurmRequest(job);
    }

    @Override
    public Resizer resizer(Job waiting, Run ended) {
        return new SlurmResizer(waiting, ended);
    }

    @Override
    public Wording wording() {
        return new Wording(
                "pending",
                SlurmDialect::whyWaiting,
                "killed jobs may have used more than was recorded",
                Map.ofEntries(
                        aside(Note.CPU_NOT_RECORDED, "seff prints 0%"),
                        aside(Note.MEMORY_NOT_RECORDED, "seff prints 0%"),
                        aside(Note.CPU_FROM_TRES, "seff prints that counter, TotalCPU"),
                        aside(
                                Note.MEMORY_SUMS_TASKS,
                                "seff before 24.11 multiplies the largest task instead, and prints more"),
                        aside(Note.TASK_MEMORY_MISSING, "a fault of Slurm before 23.11.1"),
                        aside(Note.CONCURRENT_STEPS, "seff prints only the largest"),
                        aside(Note.RESIZED, "seff shows one segment"),
                        aside(Note.JOBSTATS, "so it can differ from seff")),
                "; that is in the steps, which sacct -X leaves out, and needs accounting to be gathered",
                ", which takes Slurm 23.02 with AutoDetect in gres.conf, or Jobstats",
                ": ask the cluster's support for AccountingStoreFlags=job_comment",
                "before Slurm 25.11");
    }

    private static Map.Entry<Note, String> aside(Note note, String remark) {
        return Map.entry(note, note.sentence().substring(0, note.sentence().length() - 1) + " (" + remark + ").");
    }

    private static String whyWaiting(String reason) {
        String lower = reason.toLowerCase(Locale.ROOT);
        if (reason.equals("JobHeldUser")) {
            return "It is held, and starts only after 'scontrol release JOBID'.";
        } else if (lower.contains("held") || lower.contains("hold")) {
            return "It is held by an administrator or after a fault (" + reason + "); ask the cluster's support.";
        } else if (lower.matches(
                "partition(time|node)limit|partitionconfig|badconstraints|invalid.*|.*max.*per(job|node).*|.*min(cpu|gres|mem|node).*")) {
            return "It asks for what its partition or QOS does not allow (" + reason
                    + "), and will not start; cancel it and change the request.";
        } else if (lower.matches("(qos|assoc|max).*")) {
            return "It waits under a limit on what you or your account may use (" + reason
                    + "), which eases as other jobs end.";
        } else if (lower.matches(
                "reqnodenotavail.*|nodedown|nodes required.*|partition(down|inactive)|reservation.*")) {
            return "It waits for nodes that are down or reserved (" + reason + ").";
        }
        return switch (reason) {
            case "DependencyNeverSatisfied" ->
                "It depends on a job that did not end as required, so it can never start. Cancel it, or see the card of"
                        + " that job, which 'squeue -j JOBID -o %E' names.";
            case "Dependency" -> "It waits for a job that it depends on.";
            case "Priority" ->
                "It waits behind jobs with a higher priority; a shorter time limit may let it slip in earlier.";
            case "Resources" -> "It is next in line, and waits for resources to come free.";
            case "BeginTime" -> "It may not start yet: it has --begin, or was requeued in the last two minutes.";
            case "JobArrayTaskLimit" -> "It waits for other tasks to end, since the array limits how many run at once.";
            case "None" -> "It has not been looked at by the scheduler yet.";
            default -> Wording.plainReason(reason);
        };
    }

    /** The codes of a shell whose program was aborted, killed or crashed. */
    @Override
    public long mayBeExitCode(long recorded) {
        return List.of(6L, 7L, 8L, 9L, 11L, 15L).contains(recorded) ? recorded + 128 : recorded;
    }

    @Override
    public String outputFile(Job job, @Nullable String recorded) {
        JobId id = job.id();
        boolean task = id.form() == JobId.Form.TASK;
        String pattern = requireNonNullElse(recorded, task ? "slurm-%A_%a.out" : "slurm-%j.out");
        return pattern.contains("\\")
                ? pattern.replace("\\", "")
                : Pattern.compile("%(\\d?\\d?)(.)").matcher(pattern).replaceAll(token -> {
                    String value = switch (token.group(2)) {
                        case "%" -> "%";
                        case "A" -> Long.toString(id.number());
                        case "a" -> task ? Long.toString(id.index()) : "4294967294";
                        case "j", "J" -> Long.toString(Amount.or(job.rawId(), id.number()));
                        case "n", "t" -> "0";
                        case "s" -> Step.BATCH;
                        case "u" -> job.text(Field.USER);
                        case "x" -> job.text(Field.NAME);
                        case "N" ->
                            HostList.expand(requireNonNullElse(job.text(Field.NODE_LIST), "")).stream()
                                    .findFirst()
                                    .orElse(null);
                        default -> null;
                    };
                    int zeros = value == null || token.group(1).isEmpty() || !value.matches("\\d+")
                            ? 0
                            : Math.min(10, Integer.parseInt(token.group(1))) - value.length();
                    return Matcher.quoteReplacement(
                            "0".repeat(Math.max(0, zeros)) + requireNonNullElse(value, token.group()));
                });
    }

    @Override
    public List<String> draining(List<String> hosts) {
        return List.of(
                "scontrol update NodeName=" + String.join(",", hosts) + " State=DRAIN Reason='named by jobeff nodes'");
    }
}
