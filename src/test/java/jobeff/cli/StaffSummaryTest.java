package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The part of a summary on what the site can change. */
class StaffSummaryTest {
    @Test
    void aDefaultIsJudgedByTheRunsThatSucceededWithIt() {
        Log log = new Log();
        for (int user = 0; user < 6; user++) {
            MadeUpJob job = aJob().user("u" + user);
            log.jobs(2, job).job(job.seconds(7200).peakMib(4096));
            log.job(job.state("FAILED").seconds(14_000).peakMib(8000));
            log.job(job.limitMinutes(61).memoryMib(1100)).job(job.partition("own" + user));
        }

        // Of 4 hours they use 1, 1 and 2, and of 8 GiB they use 1, 1 and 4.
        assertThat(log.text("summary", "--staff").out().replaceAll("\\s+", " "))
                .containsPattern("A time limit of [^.]* in cpu: 6 of 6 users mostly have it. The 18 runs that"
                        + " succeeded with it left 66.7% unused, and 0?2[:h]")
                .containsPattern("A memory request of 8[^.]* in cpu: 6 of 6 users mostly have it. The 18 runs that"
                        + " succeeded with it left 75.0% unused, and 4");
    }
}
