package jobeff.cli;

import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodesTest {
    private static final String HEADER =
            "JobID|User|JobName|Partition|State|ExitCode|Submit|Start|ElapsedRaw|NCPUS|NodeList\n";
    private final StringBuilder log = new StringBuilder(HEADER);
    private long id = 100;
    private long clock = Log.START;

    private void add(int count, String name, String partition, String state, long seconds, String nodes) {
        for (int index = 0; index < count; index++) {
            log.append(Stream.of(
                            id++,
                            "ann",
                            name,
                            partition,
                            state,
                            state.equals("FAILED") ? "1:0" : "0:0",
                            clock,
                            clock,
                            seconds,
                            1,
                            nodes)
                    .map(String::valueOf)
                    .collect(Collectors.joining("|", "", "\n")));
        }
    }

    private List<String> suspects() {
        return Jobeff.report(log.toString(), "nodes").where("suspect", "1").stream()
                .map(row ->
                        row.path("node").asText() + " " + row.path("verdict").asText())
                .toList();
    }

    /** Ten workloads of different lengths, 4% of whose runs fail, and a broken one that lands on four nodes. */
    private void simulate(long seed, int nodes, int runs, boolean planted) {
        Random random = new Random(seed);
        for (int run = 0; run < runs; run++) {
            int node = random.nextInt(nodes);
            int workload = random.nextInt(10);
            clock += random.nextInt(60);
            add(
                    1,
                    "w" + (char) ('a' + workload),
                    "cpu",
                    random.nextDouble() < (planted && node == 5 ? 0.5 : 0.04) ? "FAILED" : "COMPLETED",
                    (long) (600
                            * (workload + 1)
                            * Math.exp(random.nextGaussian() * 0.3)
                            * (planted && node == 7 ? 1.5 : 1)),
                    "n" + node);
        }
        IntStream.range(0, 4).forEach(node -> add(30, "broken", "cpu", "FAILED", 5, "n" + node));
    }

    @ParameterizedTest
    @CsvSource({"10,600", "200,12000", "2000,120000"})
    void aPlantedFailingNodeAndASlowOneAreFound(int nodes, int runs) {
        simulate(nodes, nodes, runs, true);

        assertThat(suspects()).containsExactly("n5 failing", "n7 slow");
    }

    @ParameterizedTest
    @CsvSource({"10,300,100", "100,2000,60", "2000,20000,20"})
    void atMostOneHealthyClusterInTwentyHasASuspect(int nodes, int runs, int clusters) {
        assertThat(IntStream.range(0, clusters)
                        .filter(seed -> {
                            log.setLength(HEADER.length());
                            simulate(seed, nodes, runs, false);
                            return !suspects().isEmpty();
                        })
                        .count())
                .isLessThanOrEqualTo(clusters / 20);
    }

    @Test
    void aSelectionIsNamedWithWhatItHidesAndWhatItMisses() {
        add(8, "fit", "cpu", "FAILED", 60, "n1");
        add(8, "fit", "cpu", "COMPLETED", 60, "n2");

        assertThat(Jobeff.on(log.toString(), "nodes", "--node", "n2,n9").out())
                .contains("selects 1 of the 2 nodes", "leaves out 1 suspect node", "No selected run was on n9.")
                .doesNotContain("No node stands out");
        assertThat(Jobeff.on(log.toString(), "nodes", "--partition", "cpu", "--name", "f*")
                        .out())
                .contains("judged by these runs alone: partition cpu; matching name.");
    }

    @Test
    void eightFailuresAgainstEightSuccessesNameTheNodeAndHowToAvoidIt() {
        add(8, "fit", "cpu", "FAILED", 60, "n1");
        add(8, "fit", "cpu", "COMPLETED", 60, "n2");

        assertThat(Jobeff.on(log.toString(), "nodes").out())
                .contains("n1 is failing: 8 of its 8 runs failed", "against 0.0 expected", "#SBATCH --exclude=n1\n");
        assertThat(Jobeff.on(log.toString(), "nodes", "--format", "prometheus").out())
                .contains("suspect{command=\"nodes\",cluster=\"\",node=\"n1\"} 1");
        assertThat(Jobeff.report(log.toString(), "nodes", "--node", "n1").column("verdict"))
                .containsExactly("failing");
        assertThat(Jobeff.report(log.toString(), "waste", "--node", "n[2-9],x").total("runs"))
                .isEqualTo(8);
        Jobeff.on(log.toString(), "--node", "n[1-").isRefusal(2, "n[1-");
    }

    @Test
    void cancellationsOwnLimitsAMendedProgramAndOlderMachinesAreNoEvidence() {
        add(40, "fit", "cpu", "COMPLETED", 600, "n1");
        Stream.of("CANCELLED", "OUT_OF_MEMORY", "TIMEOUT").forEach(state -> add(20, "fit", "cpu", state, 600, "n2"));
        add(40, "fit", "old", "COMPLETED", 1200, "old1");
        clock += 3600;
        add(40, "fit", "cpu", "FAILED", 600, "n3");
        IntStream.range(0, 12).forEach(node -> add(20, "mix", "mixed", "COMPLETED", node < 5 ? 1200 : 600, "m" + node));

        assertThat(suspects()).isEmpty();
    }

    @Test
    void aNeighbourInWideRunsIsNotBlamed() {
        add(20, "mpi", "cpu", "FAILED", 600, "n[1-2]");
        add(20, "mpi", "cpu", "FAILED", 600, "n[1,3]");
        add(60, "mpi", "cpu", "COMPLETED", 600, "n[4-5]");
        add(6, "mpi", "cpu", "COMPLETED", 600, "n[2-3]");

        assertThat(suspects()).containsExactly("n1 failing");
        assertThat(number(Jobeff.report(log.toString(), "nodes").only("node", "n1"), "core_seconds"))
                .isEqualTo(40 * 300);
    }

    /** Bursts of twelve. From the fortieth on they all go to the few nodes that are free, and fail there at once. */
    private static String bursts(int takers, boolean nodesAreBad, long seed) {
        Random random = new Random(seed);
        StringBuilder log = new StringBuilder("JobID|User|JobName|State|Submit|Start|End|NNodes|NodeList\n");
        for (int job = 0; job < 900; job++) {
            int burst = job / 12;
            boolean taken = burst >= 40 || (burst % 20 == 0 && job % 12 < takers);
            boolean fails = (taken && (nodesAreBad || burst >= 40)) || random.nextDouble() < 0.015;
            long start = Log.START + burst * 600L;
            log.append(job + 1)
                    .append("|ann|sim|")
                    .append(fails ? "FAILED|" : "COMPLETED|")
                    .append(start + "|" + start + "|" + (start + (fails ? 20 : 3600)))
                    .append("|1|")
                    .append(taken ? "free" + job % takers : "ok" + random.nextInt(60))
                    .append('\n');
        }
        return log.toString();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void blackHolesThatShareWholeBurstsAreAllFoundAndABrokenProgramBlamesNone(int takers) {
        assertThat(Jobeff.report(bursts(takers, true, 1), "nodes").where("verdict", "failing"))
                .map(node -> node.path("node").asText())
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, takers)
                        .mapToObj(node -> "free" + node)
                        .toList());
        for (long seed = 0; seed < 20; seed++) {
            assertThat(Jobeff.report(bursts(takers, false, seed), "nodes").where("verdict", "failing"))
                    .isEmpty();
        }
    }

    /**
     * Bursts of four that take ten hours. In twenty of them, the two free nodes have one job each. The last 25 go wholly to those
     * nodes, and fail. So each node has 20 + 50 runs.
     */
    private void slowBursts(long secondsToFail, boolean nodesAreBad) {
        for (int burst = 0; burst < 100; burst++, clock += 240) {
            for (int job = 0; job < 4; job++) {
                boolean taken = burst >= 75 || (burst >= 55 && job < 2);
                boolean fails = burst >= 75 || (taken && nodesAreBad);
                String node = taken ? "free" + job % 2 : "ok" + (4 * burst + job) % 70;
                add(1, "sim", "cpu", fails ? "FAILED" : "COMPLETED", fails ? secondsToFail : 36_000, node);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"1200,true", "3600,true", "3601,false"})
    void aFailureIsEarlyWithinATenthOfItsWorkloadsUsualTime(long secondsToFail, boolean early) {
        slowBursts(secondsToFail, true);

        String said = Jobeff.on(log.toString(), "nodes").out().replaceAll("\\s+", " ");
        assertThat(said.contains("70 in a row failed soon after their start")).isEqualTo(early);
        if (early) {
            assertThat(suspects()).containsExactly("free0 failing", "free1 failing");
        }
    }

    @Test
    void theStaffSummaryNamesTheSuspects() {
        slowBursts(1200, true);

        assertThat(Jobeff.on(log.toString(), "summary", "--staff").out())
                .contains("2 suspect nodes: free0 (failing), free1 (failing).");
    }

    @Test
    void aProgramThatBreaksAndThenFailsSlowlyBlamesNoNode() {
        slowBursts(1200, false);

        assertThat(suspects()).isEmpty();
    }

    @Test
    void aSuspectHasItsFirstAndLastFailureSomeJobsAndTheCommandThatDrainsIt() {
        assertThat(Jobeff.on(bursts(2, true, 1), "nodes").out())
                .contains(
                        "212 in a row",
                        "from 2026-06-01 00:00:20 to 2026-06-01 12:20:20, among them 1, ",
                        "scontrol update NodeName=free0,free1 State=DRAIN");
    }
}
