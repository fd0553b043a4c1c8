package jobeff.source.slurm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import jobeff.model.JobState;
import jobeff.source.text.ByteWords;
import org.jspecify.annotations.Nullable;

/** Slurm's spellings of a state. */
public final class States {
    private static final Map<String, JobState> OTHER_NAMES = Map.of(
            "REQUEUE_HOLD",
            JobState.REQUEUED,
            "REQUEUE_FED",
            JobState.REQUEUED,
            "CONFIGURING",
            JobState.RUNNING,
            "SIGNALING",
            JobState.RUNNING,
            "STAGE_OUT",
            JobState.COMPLETING,
            "STOPPED",
            JobState.SUSPENDED,
            "RESV_DEL_HOLD",
            JobState.HELD,
            "LAUNCH_FAILED",
            JobState.FAILED);
    private static final JobState[] ALL = JobState.values();

    private static final long COMPLETE = ByteWords.of("COMPLETE");

    private States() {}

    /** Drops {@code by 5002}, and completes a name cut with {@code +} if only one state fits. */
    public static @Nullable JobState parse(byte[] bytes, int from, int to) {
        if (to - from == 9 && ByteWords.at(bytes, from) == COMPLETE && bytes[from + 8] == 'D') {
            return JobState.COMPLETED;
        }
        for (JobState state : ALL) {
            int end = from + state.name().length();
            if ((end == to || (end < to && bytes[end] == ' ')) && Values.startsWith(bytes, from, to, state.name())) {
                return state;
            }
        }
        return parse(new String(bytes, from, to - from, ISO_8859_1));
    }

    public static @Nullable JobState parse(String text) {
        if (text.endsWith("+")) {
            String start = text.substring(0, text.length() - 1).strip().toUpperCase(Locale.ROOT);
            List<JobState> fitting = Arrays.stream(ALL)
                    .filter(state -> state.name().startsWith(start))
                    .toList();
            return fitting.size() == 1 ? fitting.get(0) : null;
        }
        JobState state = JobState.named(text);
        return state != null ? state : OTHER_NAMES.get(text.toUpperCase(Locale.ROOT));
    }

    /** Whether a job with no elapsed time and no other sign either way has run. */
    public static boolean impliesStart(JobState state) {
        return !Set.of(JobState.PENDING, JobState.HELD, JobState.CANCELLED, JobState.DEADLINE, JobState.REVOKED)
                .contains(state);
    }
}
