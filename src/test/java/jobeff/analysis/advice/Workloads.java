package jobeff.analysis.advice;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jobeff.analysis.RunStore;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.cli.Log;
import jobeff.cli.MadeUpJob;
import jobeff.model.Run;

/** Made-up workloads, and the advice on them. */
final class Workloads {
    private Workloads() {}

    private record Listed(List<Run> runs) implements RunStore {
        @Override
        public int parts() {
            return 1;
        }

        @Override
        public long scan(int part, Consumer<RunRow> visitor) {
            IntStream.range(0, runs.size()).forEach(place -> visitor.accept(RunRow.of(runs.get(place), place)));
            return 0;
        }

        @Override
        public Run find(long handle) {
            return runs.get((int) handle);
        }
    }

    /** Each is a submission of its own. */
    static List<Run> byHand(int count, MadeUpJob job) {
        return new Log().jobs(count, job).runs();
    }

    /** The tasks of one Nextflow process, submitted together. Each of the jobs comes {@code count} times. */
    static List<Run> tasks(int count, MadeUpJob... jobs) {
        Log log = new Log();
        for (int task = 0; task < count * jobs.length; task++) {
            log.job(jobs[task % jobs.length].name("nf-MAP_(s" + task + ")").submit(Log.START + task));
        }
        return log.runs();
    }

    static Policy retrying(Policy.Retries retries) {
        return new Policy(Policy.USUAL_RISK, false, Policy.USUAL.limits(), retries, false, null);
    }

    static Recommendation advise(List<Run> runs, Policy policy) {
        RunStore store = new Listed(runs);
        WorkloadRuns workloads = new WorkloadRuns(Workload::nameOf);
        store.scan(0, workloads::add);
        List<Recommendation> answers = workloads.recommend(store, policy, false);
        assertThat(answers).hasSize(1);
        return answers.get(0);
    }
}
