package jobeff.live;

import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jobeff.source.slurm.HostList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Common set-ups of real sites, on a real cluster that does not schedule memory. */
@Tag("live")
class SiteSetUpsIT {
    @TempDir
    static Path directory;

    private static SlurmLab lab;

    @BeforeAll
    static void startTheCluster() {
        lab = SlurmLab.start(directory, Shell.PLAIN.with("SLURM_LAB_MEMORY", "no"));
    }

    @AfterAll
    static void stopTheCluster() {
        lab.stop();
    }

    @Test
    void openMpiOverTwoNodesHasTheMemoryOfEveryRankAndNoIdleNode() throws Exception {
        String id = lab.submit(
                "-N",
                "2",
                "--ntasks-per-node=2",
                "-t",
                "5",
                "--wrap",
                "mpirun --bind-to none --mca oob_tcp_if_include lo load 1 200 8");
        JsonNode run = lab.finished(id);

        assertThat(lab.peaks(id)).hasSize(4);
        assertThat(number(run, "mem_peak_bytes"))
                .isCloseTo(lab.peaks(id).stream().mapToLong(Long::longValue).sum(), withinPercentage(6));
        assertThat(texts(run, "notes")).doesNotContain("one-node-used");
        assertThat(lab.shell().json("job", id, "--sacct-json").job(id).get("mem_peak_bytes"))
                .isEqualTo(run.get("mem_peak_bytes"));
        Path anyCost = Files.writeString(directory.resolve("site.yaml"), "thresholds: {finding_hours: 0}");
        assertThat(texts(
                        lab.shell()
                                .json("job", id, "--config", anyCost.toString())
                                .section("advice")
                                .get(0),
                        "findings"))
                .doesNotContain("idle-nodes");
    }

    @Test
    void memoryThatIsNotScheduledIsNotWasted() throws Exception {
        String id = lab.submit("-t", "5", "--wrap", "load 0 100 4");

        for (JsonNode run : List.of(
                lab.finished(id), lab.shell().json("job", id, "--sacct-json").job(id))) {
            assertThat(number(run, "mem_peak_bytes") / MIB).isCloseTo(102, within(8.0));
            assertThat(run.get("mem_waste_gib_seconds").isNull()).isTrue();
        }
    }

    @Test
    void runningTasksShowTheirPeaksAfterTheyHaveShrunk() throws Exception {
        String id = lab.submit("-a", "1-2", "-t", "9", "--wrap", "load 0 $((SLURM_ARRAY_TASK_ID * 200)) 20; sleep 400");
        Shell.await(
                "both have shrunk",
                () -> lab.peaks(id).size()
                                + lab.peaks(Long.toString(Long.parseLong(id) + 1))
                                        .size()
                        == 2);
        Thread.sleep(3000);

        assertThat(lab.shell().json("job", id).rows())
                .map(run -> Math.round(number(run, "mem_peak_bytes") / MIB / 20) * 20)
                .containsExactly(200L, 400L);
        lab.run("scancel", id);
    }

    @Test
    void hostListsExpandAsSlurmExpandsThem() {
        for (String list : List.of(
                "n1", "r[1-4]n[01-32]", "a,b[1,3-5],c[098-102]", "x[8-11]y[1-2]z[00-01]", "gpu-[001-003,010]")) {
            assertThat(HostList.expand(list))
                    .containsExactlyInAnyOrderElementsOf(lab.run("scontrol", "show", "hostnames", list)
                            .lines()
                            .toList());
        }
    }
}
