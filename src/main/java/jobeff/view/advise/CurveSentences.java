package jobeff.view.advise;

import jobeff.analysis.diagnosis.Curve;
import jobeff.analysis.diagnosis.Episode;
import jobeff.model.JobState;
import jobeff.model.Run;
import jobeff.report.Human;

/** What a run's use over time shows, what that cost and what to do, in the same words on a card and in advice. */
public record CurveSentences(Run run, Curve curve) {
    public String of(Episode episode) {
        if (episode instanceof Episode.Phase phase) {
            return phase(phase);
        } else if (episode instanceof Episode.Growth growth) {
            return growth(growth);
        } else if (episode instanceof Episode.UnusedGpus gpus) {
            return gpus.unused() + " of the " + gpus.held() + " GPUs did no work" + unused(gpus, "GPU") + " Ask for "
                    + (gpus.held() - gpus.unused()) + ", or tell the program to use them all.";
        }
        return "GPU use was only " + Human.fixed(100 * ((Episode.SlowFeed) episode).use(), 0)
                + "% while one core was fully busy" + unused(episode, "GPU")
                + " That core probably loads the data, so try more loader processes or larger batches.";
    }

    private static String unused(Episode episode, String resource) {
        return episode.cost() > 0
                ? ", which left " + Human.hours(episode.cost()) + " " + resource + "-hours unused."
                : ".";
    }

    private boolean running() {
        return run.state() == JobState.RUNNING;
    }

    private String phase(Episode.Phase phase) {
        String span = Human.span(phase.seconds());
        return switch (phase.symptom()) {
            case SERIAL_PHASE ->
                "The job used about " + Math.round(curve.parallelCpus()) + " cores at times, but only one "
                        + when(phase) + unused(phase, "core") + " Split it at " + cuts(phase)
                        + ", and ask for one core for the serial part.";
            case IDLE_PHASE -> "The job did next to no work " + when(phase) + idled(phase) + " " + afterIdling(phase);
            case LATE_GPU ->
                "GPU work began only after " + span + unused(phase, "GPU") + " Split the job at " + cuts(phase)
                        + ", and run the first part without a GPU.";
            default ->
                "There was no GPU work " + when(phase) + unused(phase, "GPU") + " Split the job at " + cuts(phase)
                        + ", and run the rest without a GPU.";
        };
    }

    private String idled(Episode.Phase phase) {
        long gpus = run.job().allocated().gpus();
        return unused(phase, gpus > 0 ? "core-hours and " + Human.hours(gpus * phase.seconds()) + " GPU" : "core");
    }

    private String afterIdling(Episode.Phase phase) {
        if (phase.last()) {
            return running()
                    ? "Read the end of its output, and cancel it if it hangs."
                    : "Read the end of its output for what it waited for, and end it when its work is done.";
        }
        return "If it was copying files or waiting, split it at " + cuts(phase) + " and give that part a small job.";
    }

    private static String when(Episode.Phase phase) {
        String span = Human.span(phase.seconds());
        if (phase.first()) {
            return "for the first " + span;
        }
        return phase.last() ? "for the last " + span : "for " + span + " from " + Human.duration(phase.from());
    }

    private static String cuts(Episode.Phase phase) {
        if (phase.first()) {
            return Human.duration(phase.to());
        }
        return Human.duration(phase.from()) + (phase.last() ? "" : " and " + Human.duration(phase.to()));
    }

    private String growth(Episode.Growth growth) {
        String rate = Human.shortBytes(Math.round(3600 * growth.bytesPerSecond())) + " an hour";
        String limit = Human.shortBytes(run.job().allocated().memoryBytes());
        long left = growth.limitAt() - run.job().elapsed();
        if (run.outOfMemory() || left <= 0) {
            return "Memory grew by " + rate + " until it reached the limit of " + limit
                    + ". Look for a leak too, since more memory may only delay the kill.";
        }
        if (running()) {
            return "Memory keeps growing by " + rate + ", and will reach the limit of " + limit + " in about "
                    + Human.span(left) + ". Save the job's progress if you can, and look for a leak.";
        }
        return "Memory kept growing by " + rate + ", and would have reached the limit of " + limit + " about "
                + Human.span(left) + " later. Look for a leak before a longer run.";
    }
}
