package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The part of a summary on what the site can change. */
class StaffSummaryTest {
    @Test
    void thousandsOfRunsEachCountWithTheirOwnWorkload() {
        Log log = new Log();
        for (int round = 0; round < 1500; round++) {
            log.job(aJob().name("serial").cpus(4))
                    .jobs(2, aJob().name("snug").cpus(4).busyCpus(3.5));
        }

        // A cut to one core wins 1,500 × (4 - 1.25) core-hours, of 1,500 × 3 + 3,000 × 0.5.
        assertThat(log.text("summary", "--staff").out()).contains("give back 68.8% of the 6,000 wasted core-hours");
    }

    @Test
    void theSavingIsAShareOfTheWasteAndTheRestHasItsReasons() {
        Log log = new Log()
                .jobs(30, aJob().name("serial").cpus(5))
                .jobs(30, aJob().name("snug").cpus(4).busyCpus(3.5))
                .jobs(5, aJob().name("mpi").cpus(8).tasks(8).busyCpus(3))
                .job(aJob().name("crash").cpus(91).state("FAILED").exit("1:0"));

        // They leave 30 × 4, 30 × 0.5, 5 × 5 and 90 core-hours idle, and only the first can be cut, to one core.
        // That allows for a run a quarter longer, so it wins 30 × (5 - 1.25) and keeps 30 × 0.25.
        assertThat(log.text("summary", "--staff").out().replaceAll("\\s+", " "))
                .contains("give back 45.0% of the 250 wasted core-hours. It cannot win back the rest: 36.0% is in runs"
                        + " that did not succeed, or whose request has since changed; 10.0% needs a change to the"
                        + " program, not to its request; 9.0% is kept as headroom.");
    }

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
