package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One cluster's records may reach accounting hours after those of the others. */
class LateClusterTest {
    @TempDir
    Path directory;

    /** Answers from the lines of {@code sacct.rows} that are in the window and the clusters asked for. */
    @BeforeEach
    void scheduler() throws IOException {
        Files.writeString(directory.resolve("sacct"), """
                        #!/bin/bash
                        [[ $1 != --helpformat ]] || exec echo JobID Cluster User State Start End NCPUS
                        for word; do
                          case $word in
                            --starttime=*) since=${word#*=uts} ;;
                            --endtime=uts*) until=${word#*=uts} ;;
                            --clusters=*) clusters=,${word#*=}, ;;
                          esac
                        done
                        [[ ! -e $0.fails$clusters ]] || { echo "sacct: error: no such cluster" >&2; exit 1; }
                        printf '%s\\037' JobID Cluster User State Start End NCPUS; echo
                        while read -r id cluster end; do
                          [[ $clusters == ,all, || $clusters == *,$cluster,* ]] || continue
                          ((end >= since && end - 600 <= ${until:-end})) || continue
                          printf '%s\\037' $id $cluster user$id COMPLETED $((end - 600)) $end 1; echo
                        done <"$0.rows"
                        """).toFile().setExecutable(true);
        Files.writeString(directory.resolve("site.yaml"), "history: " + history());
    }

    private String history() {
        return directory.resolve("history").toString();
    }

    /** Each cluster has a run that ends in each hour, and so many of them have arrived. */
    private void arrived(int ofA, int ofB) throws IOException {
        Files.writeString(directory.resolve("sacct.rows"), rows("a", ofA) + rows("b", ofB));
    }

    private static String rows(String cluster, int count) {
        return IntStream.range(0, count)
                .mapToObj(hour -> (hour + 1) + " " + cluster + " " + (Log.START + hour * 3600L + 3000) + "\n")
                .collect(Collectors.joining());
    }

    private Jobeff atHour(int hour) {
        return new Jobeff()
                .at(Instant.ofEpochSecond(Log.START + hour * 3600L).toString())
                .variable("PATH", directory)
                .variable("JOBEFF_CONFIG", directory.resolve("site.yaml"));
    }

    private Reply stored(String... options) {
        return new Jobeff()
                .run(Jobeff.with(new String[] {"report", "--history", history(), "--format", "json"}, options));
    }

    @ParameterizedTest
    @ValueSource(strings = {"all", "a,b"})
    void aLateClusterIsNotCoveredUntilItsRecordsAreFetched(String clusters) throws IOException {
        arrived(24, 10);
        atHour(24).run("sync", "-M", clusters, "--days", "2");
        arrived(30, 10);
        assertThat(atHour(30).run("sync", "-M", clusters)).isEqualTo(new Reply(0, "", ""));

        assertThat(stored().warnings()).contains("not-covered");
        assertThat(stored("-M", "b").err()).contains("cluster b after 2026-06-01T09:50:00Z");
        assertThat(stored("-M", "a").warnings()).doesNotContain("not-covered");
        assertThat(stored("--until", "2026-06-01T09:00Z").warnings()).doesNotContain("not-covered");
        assertThat(atHour(30).run("sync", "--check").status()).isOne();

        arrived(31, 31);
        assertThat(atHour(31)
                        .run("report", "-a", "-M", clusters, "--days", "2", "--format", "json")
                        .rows())
                .as("the scheduler is asked for what the history lacks")
                .hasSize(62);
        atHour(31).run("sync", "-M", clusters);
        assertThat(stored().rows()).hasSize(62);
        assertThat(stored().warnings()).doesNotContain("not-covered");
    }

    @Test
    void clustersThatAreSyncedOneByOneDoNotShareAnEnd() throws IOException {
        arrived(24, 10);
        List.of("a", "b").forEach(cluster -> atHour(24).run("sync", "-M", cluster, "--days", "2"));
        arrived(25, 25);
        List.of("a", "b").forEach(cluster -> atHour(25).run("sync", "-M", cluster));
        assertThat(stored().rows()).hasSize(50);
    }

    @Test
    void aClusterThatCouldNotBeAskedKeepsItsPlace() throws IOException {
        arrived(24, 10);
        atHour(24).run("sync", "-M", "all", "--days", "2");
        arrived(25, 25);
        Path failure = Files.createFile(directory.resolve("sacct.fails,b,"));
        assertThat(atHour(25).run("sync", "-M", "all").err()).contains("cluster b");
        assertThat(stored().warnings()).contains("not-covered");

        Files.delete(failure);
        atHour(25).run("sync", "-M", "all");
        assertThat(stored().rows()).hasSize(50);
    }

    @Test
    void aLongSilentClusterCountsAsIdleAndIsStillAsked() throws IOException {
        arrived(24, 10);
        atHour(24).run("sync", "-M", "all", "--days", "2");
        arrived(360, 10);
        atHour(360).run("sync", "-M", "all");
        assertThat(stored().warnings()).doesNotContain("not-covered");

        arrived(360, 20);
        atHour(360).run("sync", "-M", "all");
        assertThat(stored().rows()).hasSize(380);
    }

    @ParameterizedTest
    @ValueSource(strings = {"all", "a,b"})
    void aClusterThatWasDownFromTheFirstSyncIsFetchedWhenItAppears(String clusters) throws IOException {
        arrived(24, 0);
        atHour(24).run("sync", "-M", clusters, "--days", "2");
        arrived(25, 25);
        atHour(25).run("sync", "-M", clusters);
        assertThat(stored().rows()).hasSize(50);
    }
}
