package jobeff.history;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import jobeff.cli.Log;
import jobeff.cli.MadeUpJob;
import jobeff.cli.Reply;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Run;
import jobeff.source.slurm.Slurm;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZoneCorrectionTest {
    @TempDir
    static Path history;

    /** Twenty jobs with exact times, submitted ten minutes apart. */
    @BeforeAll
    static void store() {
        Log log = new Log();
        IntStream.range(0, 20).forEach(place -> log.job(job(place, 0)));
        Reply sync = log.text("sync", "--history", history.toString());
        assertThat(sync.status()).as(sync.err()).isZero();
    }

    private static MadeUpJob job(int place, long later) {
        return aJob().id(place + 1).submit(Log.START + 36_000 + place * 600L + later);
    }

    private static Run readIn(String zone, MadeUpJob job) {
        return job.run(record -> record.set(Field.ASSUMED_ZONE, zone));
    }

    /** In June, a clock in New York shows the same time six hours after one in Berlin. */
    @ParameterizedTest
    @CsvSource({
        "Europe/Berlin, America/New_York, 21600, 21600",
        "Europe/Berlin, America/New_York, 18000, 0",
        "Europe/Berlin, Europe/Berlin, 21600, 0",
        "unknown, UTC, -20700, -20700",
        "unknown, UTC, 600, 0",
        "unknown, UTC, 85500, 85500",
        "unknown, UTC, 86400, 0"
    })
    void twoRecordsMayBeOneRunOnlyIfTheirZonesExplainTheDifference(
            String zone, String otherZone, long later, long shift) {
        assertThat(ZoneReadings.shift(
                        readIn(zone, job(0, 0)).job(),
                        readIn(otherZone, job(0, later)).job()))
                .isEqualTo(shift);
    }

    @Test
    void anotherUserStateOrLengthMakesAnotherRun() {
        Job stored = readIn("unknown", job(0, 0)).job();
        MadeUpJob later = job(0, 3600);
        assertThat(List.of(later, later.user("bob"), later.state("FAILED"), later.seconds(4500)))
                .map(job -> ZoneReadings.shift(stored, readIn("UTC", job).job()))
                .containsExactly(3600L, 0L, 0L, 0L);
    }

    /** It takes three jobs, and nine in ten of those where the two overlap. The strangers replace jobs in the middle. */
    @ParameterizedTest
    @CsvSource({"20, 0, 20", "3, 0, 3", "2, 0, 0", "20, 2, 18", "20, 3, 0"})
    void anImportIsTakenForStoredRunsOnlyIfMostOfItAgrees(int jobs, int strangers, int twins) {
        List<Run> added = IntStream.range(0, jobs)
                .mapToObj(place ->
                        place >= 5 && place < 5 + strangers ? job(place, 7200).id(900 + place) : job(place, 7200))
                .map(job -> readIn("America/Noronha", job))
                .toList();
        StoredJobs stored = new StoredJobs(new DayFiles(history, List.of(Slurm.DIALECT)), Manifest.read(history));
        assertThat(ZoneCorrection.twins(
                                added, added.stream().mapToLong(Run::placedAt).toArray(), false, stored)
                        .values())
                .hasSize(twins)
                .allMatch(twin -> twin.addedAt() - twin.storedAt() == 7200);
    }
}
