package jobeff.source.slurm;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import jobeff.model.Changes;
import jobeff.source.Directives;

/** Requests as lines for an sbatch script. */
public final class SlurmDirectives implements Directives {
    @Override
    public List<String> lines(Changes request) {
        List<String> lines = new ArrayList<>();
        if (request.cpus() != null) {
            lines.add("#SBATCH --cpus-per-task=" + request.cpus());
        }
        if (request.memoryPerNodeBytes() != null) {
            lines.add("#SBATCH --mem=" + Directives.size(request.memoryPerNodeBytes()));
        }
        if (request.timeSeconds() != null) {
            Duration time = Duration.ofSeconds(request.timeSeconds());
            lines.add(String.format(
                    Locale.ROOT,
                    "#SBATCH --time=%s%02d:%02d:%02d",
                    time.toDays() > 0 ? time.toDays() + "-" : "",
                    time.toHoursPart(),
                    time.toMinutesPart(),
                    time.toSecondsPart()));
        }
        return lines;
    }

    @Override
    public String resubmission(String tasks) {
        return "--array=" + tasks;
    }
}
