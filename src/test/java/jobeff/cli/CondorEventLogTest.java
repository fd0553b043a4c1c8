package jobeff.cli;

import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CondorEventLogTest {
    private static final String SUBMITTED = "000 (007.000.000) %s Job submitted from host: <192.0.2.1:9618>\n...\n";
    private static final String EXECUTING = "001 (007.000.000) %s Job executing on host: <192.0.2.9:9618>\n...\n";
    private static final String TERMINATED = """
            005 (007.000.000) %s Job terminated.
            \t(1) Normal termination (return value 0)
            \t\tUsr 0 00:50:00, Sys 0 00:10:00  -  Run Remote Usage
            \t\tUsr 0 00:50:00, Sys 0 00:10:00  -  Total Remote Usage
            \tPartitionable Resources :    Usage  Request Allocated
            \t   Cpus                 :                 2         2
            \t   Gpus (Average)       :     1.50        2         2
            \t   Memory (MB)          :   100        1000      1024
            ...
            """;
    private static final String HELD = """
            012 (007.000.000) 2026-02-03 08:20:00 Job was held.
            \tJob has gone over cgroup memory limit of 1024 megabytes.
            \tCode 34 Subcode 102
            ...
            """;
    private static final String HOUR = log("2026-02-03 08:00:00", "2026-02-03 09:00:00");

    private static String log(String start, String end) {
        return SUBMITTED.formatted(start) + EXECUTING.formatted(start) + TERMINATED.formatted(end);
    }

    @ParameterizedTest
    @ValueSource(strings = {"23.9.6", "25.14.1"})
    void realLogsAgreeWithTheHistoryOfTheSameJobs(String version) {
        Reply events = Jobeff.file("htcondor-" + version + "/events", "--timezone", "UTC");
        CondorTruth.checkEvents(events, Jobeff.file("htcondor-" + version + "/events-history.json.gz"), 3);
        assertThat(number(events.job("4.0"), "mem_requested_bytes")).isEqualTo(1000 * MIB);
        assertThat(events.job("8.0").path("state").asText()).isEqualTo("OUT_OF_MEMORY");
    }

    private static String goodJobsAnd(String lastEvents) {
        StringBuilder log = new StringBuilder();
        String good = HOUR.replace(
                "\t   Gpus (Average)       :     1.50        2         2",
                "\t   Disk (KB)            :       40  1048576   1048576");
        for (int process = 1; process <= 11; process++) {
            log.append(good.replace("007.000", "006." + process));
        }
        return log
                + SUBMITTED.formatted("2026-02-03 08:00:00")
                + EXECUTING.formatted("2026-02-03 08:00:00")
                + lastEvents;
    }

    @ParameterizedTest
    @ValueSource(strings = {"", HELD, HELD + "009 (007.000.000) 2026-02-03 08:30:00 Job was aborted.\n...\n"})
    void aJobWhoseRequestIsNotLoggedIsNoChangeOfRequest(String lastEvents) {
        assertThat(Jobeff.on(goodJobsAnd(lastEvents), "advise").out())
                .contains("request_cpus = 1")
                .doesNotContain("request changed", "No advice yet");
    }

    @Test
    void aHeldJobIsCalledHeldAndIsToBeReleased() {
        assertThat(Jobeff.on(goodJobsAnd(HELD), "summary").out())
                .contains("1 held")
                .doesNotContain("pending");
        assertThat(Jobeff.on(goodJobsAnd(HELD), "job", "7.0").out())
                .contains("release it")
                .doesNotContain("Submit it again");
    }

    @Test
    void theDefaultRequestIsNotTakenForOneOfAMebibyte() {
        assertThat(Jobeff.file("htcondor-23.9.6/events")
                        .job("6.0")
                        .get("mem_requested_bytes")
                        .isNull())
                .isTrue();
    }

    @Test
    void aNodesLogIsEnoughAndNamesComeFromTheBatchTheNodeOrTheFile() {
        Reply nodes = Jobeff.file("htcondor-23.9.6/events/two.dag.nodes.log");
        assertThat(nodes.column("name")).containsExactly("A", "B");
        assertThat(nodes.column("state")).containsOnly("COMPLETED");
        assertThat(Jobeff.file("htcondor-25.14.1/events/cyd.log.gz").column("name"))
                .contains("Zoë café 测试", "sweep", "cyd");
    }

    @Test
    void aJobInBothALogAndTheHistoryCountsOnceUnderItsOwnName() {
        Reply both = Jobeff.file(
                "htcondor-23.9.6/events",
                "--timezone",
                "UTC",
                "--custom-logs",
                "testdata/htcondor-23.9.6/events-history.json.gz");
        assertThat(both.rows()).hasSize(29);
        assertThat(both.job("1.0").path("name").asText()).isEqualTo("load");
    }

    @Test
    void anIdThatIsUsedAgainIsAnotherJob() {
        assertThat(Jobeff.report(HOUR + HOUR.replace("02-03", "02-04")).rows()).hasSize(2);
    }

    @Test
    void theTableGivesRequestsAndUse() {
        JsonNode job = Jobeff.report(HOUR).job("7.0");
        assertThat(number(job, "cpu_efficiency")).isEqualTo(0.5);
        assertThat(number(job, "gpu_efficiency")).isEqualTo(0.75);
        assertThat(number(job, "mem_efficiency")).isEqualTo(100.0 / 1024);
        assertThat(Jobeff.report(HOUR.replace("\n", "\r\n")
                                .replace("\t", "    ")
                                .replace("Cpus ", "\u001b[1mCpus\u001b[0m\u00a0"))
                        .job("7.0"))
                .isEqualTo(job);
        assertThat(Jobeff.report(HOUR + HOUR + TERMINATED.formatted("2026-02-03 09:00:05"))
                        .rows())
                .containsExactly(job);
    }

    @Test
    void aRowThatLostItsColumnsIsUnknownAndNamed() {
        Reply report = Jobeff.report(HOUR.replaceAll(" +", " "));
        assertThat(report.job("7.0").get("cpus").isNull()).isTrue();
        assertThat(report.err()).contains("'Cpus : 2 2' does not fit");
    }

    @ParameterizedTest
    @CsvSource({
        "02/03 08:00:00, 02/03 09:00:00, 3600",
        "12/31 23:30:00, 01/01 00:30:00, 3600",
        "02/28 23:30:00, 02/29 00:30:00, 3600",
        "02/28 23:30:00, 03/01 00:30:00, null"
    })
    void datesWithNoYearGiveDurationsAndNoGuessedDate(String start, String end, String elapsed) {
        Reply report = Jobeff.report(log(start, end));
        assertThat(report.column("elapsed_seconds")).containsExactly(elapsed);
        assertThat(report.column("end")).containsExactly("null");
        assertThat(report.err()).contains("no year");
    }

    @ParameterizedTest
    @CsvSource({
        "2026-10-25 02:40:00, 2026-10-25 02:10:00, 1800",
        "2026-03-29 01:30:00, 2026-03-29 03:30:00, 3600",
        "2026-03-29 01:30:00.250Z, 2026-03-29 03:30:00.750Z, 7200"
    })
    void aChangeOfTheClocksDoesNotChangeADuration(String start, String end, double elapsed) {
        assertThat(number(
                        Jobeff.report(log(start, end), "--timezone", "Europe/Berlin")
                                .job("7.0"),
                        "elapsed_seconds"))
                .isEqualTo(elapsed);
    }

    @Test
    void aStartThatWasLostCountsItsTimeAndMakesCpuALowerBound() {
        String early = "2026-02-03 06:00:00";
        JsonNode job = Jobeff.report(SUBMITTED.formatted(early) + EXECUTING.formatted(early)
                        + "007 (007.000.000) 2026-02-03 06:30:00 Shadow exception!\n...\n"
                        + EXECUTING.formatted("2026-02-03 08:00:00") + TERMINATED.formatted("2026-02-03 09:00:00"))
                .job("7.0");
        assertThat(number(job, "elapsed_seconds")).isEqualTo(5400);
        assertThat(number(job, "lost_core_seconds")).isEqualTo(2 * 1800);
        assertThat(texts(job, "notes")).contains("restarted", "cpu-lower-bound");
    }

    @Test
    void aLogThatIsCutAtEitherEndSaysSo() {
        Reply noEnd = Jobeff.report(HOUR.substring(0, HOUR.indexOf("24\n")), "--state", "all");
        assertThat(noEnd.column("state")).containsExactly("RUNNING");
        assertThat(noEnd.err()).contains(":5:", "cut off");
        Reply noStart = Jobeff.report(HOUR.substring(HOUR.indexOf("005 (")));
        assertThat(noStart.job("7.0").get("cpu_efficiency").isNull()).isTrue();
        assertThat(noStart.err()).contains("lacks the submission of job 7.0");
    }

    @Test
    void otherFormsOfTheLogAndOfItsTimesAreRefusedByName() {
        Jobeff.on("<c>\n<a n=\"EventTypeNumber\"><i>0</i></a>\n</c>\n").isRefusal(1, "event log in XML or JSON");
        Jobeff.on(HOUR.replace("2026-02-03", "02/03/2026")).isRefusal(1, "does not start with a time");
    }
}
