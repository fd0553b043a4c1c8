package jobeff.cli.command;

import java.time.Duration;
import java.time.Instant;
import jobeff.analysis.Answer;
import jobeff.cli.process.Environment;
import jobeff.engine.Engine;
import jobeff.model.WarningCode;

/** Waits for accounting to learn of a new job. Up to Slurm 24.05, the controller sends it the records of new jobs every five seconds. */
final class AccountingLag {
    private static final Duration USUAL = Duration.ofSeconds(6);

    /** A busy database is later than usual. */
    private static final int MOST_SECONDS = 15;

    private int waitedSeconds;

    /** Waits a second and returns true, if the answer lacks a job or part of its record, and the job is new enough to explain that. */
    boolean waitedFor(Answer<?> answer, Engine engine, Environment environment) {
        boolean lacking = !answer.errors().isEmpty()
                || answer.warnings().stream()
                        .anyMatch(warning -> warning.code() == WarningCode.EARLY_RECORD
                                || warning.code() == WarningCode.JOB_NOT_FOUND);
        Instant newest = lacking && waitedSeconds < MOST_SECONDS ? engine.newestJob(false) : null;
        if (newest == null
                || newest.plusSeconds(MOST_SECONDS).isBefore(engine.request().now())) {
            return false;
        }
        waitedSeconds++;
        environment.pause(Duration.ofSeconds(1));
        return true;
    }

    /** A job that ends within seconds is at first not listed as its owner's, so an earlier one would seem to be the last. */
    static void waitForEndedJobs(Engine engine, Environment environment) {
        Instant newest = engine.newestJob(true);
        Duration left = newest == null
                ? Duration.ZERO
                : Duration.between(engine.request().now(), newest.plus(USUAL));
        if (!left.isNegative()) {
            environment.pause(left);
        }
    }
}
