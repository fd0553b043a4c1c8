package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotifyTest {
    private static final long TEN_HOURS = 36_000;

    @TempDir
    Path directory;

    private static Log wasteful(Log log, String user) {
        return log.jobs(
                5,
                aJob().user(user)
                        .cpus(32)
                        .busyCpus(4)
                        .seconds(TEN_HOURS)
                        .limitMinutes(700)
                        .peakMib(6000));
    }

    private Jobeff site(String notify) throws IOException {
        Files.writeString(
                        directory.resolve("sendmail"),
                        "#!/bin/bash\n[[ $5 != bad@* ]] || { echo no such user >&2; exit 67; }\n/bin/cat >>\"$0.$5\"\n")
                .toFile()
                .setExecutable(true);
        return new Jobeff()
                .variable("PATH", directory)
                .variable(
                        "JOBEFF_CONFIG",
                        Files.writeString(
                                directory.resolve("site.yaml"),
                                "notify:\n  from: help@example.org\n  domain: example.org\n  ledger: ledger\n  "
                                        + notify));
    }

    private static Reply run(Jobeff site, Object log, String... options) {
        return site.reading(log.toString().getBytes(UTF_8), Jobeff.with(new String[] {"notify"}, options));
    }

    private long mails(String user) throws IOException {
        Path box = directory.resolve("sendmail." + user + "@example.org");
        return Files.exists(box)
                ? Files.readAllLines(box).stream()
                        .filter(line -> line.startsWith("Subject:"))
                        .count()
                : 0;
    }

    private static Arguments nearMiss(String rule, int runs, MadeUpJob fires, UnaryOperator<MadeUpJob> miss) {
        return Arguments.of(rule, runs, fires, miss.apply(fires));
    }

    static Stream<Arguments> nearMisses() {
        MadeUpJob usual = aJob().seconds(TEN_HOURS).limitMinutes(700).peakMib(6000);
        return Stream.of(
                nearMiss("low-cpu-efficiency", 5, usual.cpus(32).busyCpus(4), job -> job.busyCpus(10)),
                nearMiss("low-cpu-efficiency", 5, usual.cpus(32).busyCpus(4), job -> job.seconds(3600)),
                nearMiss("low-cpu-efficiency", 5, usual.cpus(32).busyCpus(4), job -> job.askedCpus(4)),
                nearMiss("serial", 5, usual.cpus(8).busyCpus(1), job -> job.cpus(4)),
                nearMiss("unused-memory", 5, usual.memoryMib(204800), job -> job.peakMib(50000)),
                nearMiss("unused-memory", 5, usual.memoryMib(204800), job -> job.state("OUT_OF_MEMORY")),
                nearMiss("memory-per-gpu", 5, usual.gpus(1).memoryMib(204800), job -> job.gpus(2)),
                nearMiss("cores-per-gpu", 5, usual.gpus(1).cpus(32).busyCpus(4), job -> job.gpus(2)),
                nearMiss(
                        "time-limit",
                        5,
                        usual.cpus(64).busyCpus(64).limitMinutes(14400),
                        job -> job.limitMinutes(5000)),
                nearMiss(
                        "repeated-failures",
                        5,
                        usual.cpus(4).busyCpus(4).state("FAILED").exit("1:0"),
                        job -> job.state("CANCELLED")),
                nearMiss(
                        "timeouts",
                        2,
                        usual.cpus(32).busyCpus(31).limitMinutes(600).state("TIMEOUT"),
                        job -> job.state("CANCELLED")),
                nearMiss(
                        "cores-per-gpu",
                        4,
                        usual.gpus(1).cpus(32).busyCpus(1).gpuPeakPercent(90),
                        job -> job.gpuPeakPercent(6)),
                nearMiss("tiny-jobs", 5000, usual.seconds(10).limitMinutes(5), job -> job.seconds(70)));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("nearMisses")
    void aRuleFiresAndItsNearMissDoesNot(String rule, int runs, MadeUpJob fires, MadeUpJob miss) {
        assertThat(new Log().jobs(runs, fires).json("notify").column("rule")).containsExactly(rule);
        assertThat(new Log().jobs(runs, miss).json("notify").rows()).isEmpty();
    }

    private static String onGpu(int id, String user, int percent) {
        return "%d|%s|gpu|COMPLETED|%d|360000|cpu=1,gres/gpu=1,node=1|\n%d.batch|||COMPLETED||360000|cpu=1,gres/gpu=1,node=1|gres/gpuutil=%d\n"
                .formatted(id, user, Log.START, id, percent);
    }

    @Test
    void noGpuUseCountsOnlyWhereOthersRecordedSome() {
        String log = "JobID|User|Partition|State|Start|ElapsedRaw|AllocTRES|TRESUsageInTot\n" + onGpu(1, "ann", 0);

        assertThat(Jobeff.report(log, "notify").rows()).isEmpty();
        assertThat(Jobeff.report(log + onGpu(2, "bob", 90), "notify").column("rule"))
                .containsExactly("idle-gpus");
    }

    @ParameterizedTest
    @CsvSource({"0.2, 1", "0.3, 0"})
    void littleUsedGpusAreFoundByTheirTimeAverage(double use, int notices) {
        String ad =
                "[{\"ClusterId\":1,\"ProcId\":0,\"Owner\":\"ann\",\"JobStatus\":4,\"ExitCode\":0,\"RequestCpus\":1,\"RequestGPUs\":1,\"RemoteWallClockTime\":360000,\"JobStartDate\":1780000000,\"CompletionDate\":1780360000,\"GPUsAverageUsage\":"
                        + use + "}]";

        assertThat(Jobeff.report(ad, "notify").where("rule", "low-gpu-efficiency"))
                .hasSize(notices);
    }

    @Test
    void idleNodesNeedWorkOnOneAlone() {
        Function<Integer, Log> log = busy -> new Log()
                .jobs(
                        5,
                        aJob().nodes(4)
                                .cpus(16)
                                .busyCpus(busy)
                                .seconds(TEN_HOURS)
                                .limitMinutes(700));

        assertThat(log.apply(4).json("notify").column("rule")).containsExactly("idle-nodes");
        assertThat(log.apply(15).json("notify").rows()).isEmpty();
    }

    @Test
    void aUserWhoHasFixedItIsLeftAloneEvenAfterThePeriod() {
        Log log = wasteful(new Log(), "ann").job(aJob().cpus(4).busyCpus(4).submit(Log.START + 3 * 86_400));

        assertThat(log.json("notify").rows()).isEmpty();
        assertThat(log.json("notify", "--period", "2026-06-01").rows()).isEmpty();
    }

    @Test
    void eachUserIsToldOnceAndARefusedMailWaitsWithoutStoppingTheOthers() throws IOException {
        Jobeff site = site("digest: [staff@example.org]");
        Log log = wasteful(wasteful(new Log(), "bad"), "ann");
        assertThat(run(site, log, "--send", "--to", "me@example.org").status()).isZero();
        assertThat(directory.resolve("ledger")).doesNotExist();

        run(site, log, "--send").isRefusal(1, "bad was refused", "no such user");
        run(site.at("2027-06-01T00:00:00Z"), log, "--send");

        assertThat(List.of(mails("me"), mails("ann"), mails("staff"))).containsExactly(2L, 1L, 2L);
        assertThat(run(site, log, "--format", "json").column("action")).containsExactly("send", "quiet-period");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve("ledger"))))
                .isEqualTo("rw-------");
    }

    @Test
    void newRunsAreToldOfOnlyAfterTheQuietPeriod() throws IOException {
        Jobeff site = site("quiet_days: 10");
        Log log = wasteful(new Log(), "ann");
        assertThat(run(site, log, "--send")).isEqualTo(new Reply(0, "", ""));
        wasteful(log.jobs(20, aJob().user("bob")), "ann");

        run(site.at("2027-01-03T12:00:00Z"), log, "--send");
        assertThat(mails("ann")).isEqualTo(1);
        run(site.at("2027-01-05T12:00:00Z"), log, "--send");
        assertThat(mails("ann")).isEqualTo(2);
    }

    @Test
    void aPreviewSaysWhatToSetOnlyWhereAnAddressIsMissing() throws IOException {
        assertThat(run(new Jobeff(), wasteful(new Log(), "ann")).out())
                .contains("no-address", "notify.domain", "notify.addresses");
        assertThat(run(site(""), wasteful(new Log(), "ann")).out()).doesNotContain("no-address", "notify.domain");
    }

    @Test
    void exclusionsAddressesTheCapAndAPartitionsRulesDecideTheAction() throws IOException {
        Log log = new Log();
        Stream.of("ann", "ann", "bob", "cy", "x@evil.example").forEach(user -> wasteful(log, user));

        assertThat(run(site("max_mails: 1\n  exclude_users: [cy]"), log, "--format", "json")
                        .column("action"))
                .containsExactly("send", "over-cap", "excluded", "no-address");
        assertThat(run(
                                site("\npartitions: {cpu: {notify: {rules: {low-cpu-efficiency: off}}}}"),
                                log,
                                "--format",
                                "json")
                        .rows())
                .isEmpty();
        assertThat(run(site("rules: {low-cpu-efficiency: {amount: 2000}}"), log, "--format", "json")
                        .column("user"))
                .containsExactly("ann");
    }

    @Test
    void anIncompleteAnswerADamagedLedgerOrAnUnknownPlaceholderSendsNothing() throws IOException {
        Log log = wasteful(new Log(), "ann");
        assertThat(run(site(""), log + "7|cut").out()).contains("--send would refuse");
        run(site(""), log + "7|cut", "--send").isRefusal(1, "nothing was sent");
        Files.writeString(directory.resolve("greeting.txt"), "Hi {usr}");
        run(site("texts: ."), log, "--send").isRefusal(1, "{usr}");
        Files.writeString(directory.resolve("ledger"), "{\"user\":\n", StandardOpenOption.APPEND);
        run(site(""), log, "--send").isRefusal(1, "damaged at line 2");

        assertThat(mails("ann")).isZero();
    }

    @Test
    void aJobsNameStaysTextInTheMail() throws Exception {
        run(
                site(""),
                new Log().jobs(5, aJob().name("<b>{user}").cpus(32).busyCpus(4).seconds(TEN_HOURS)),
                "--mail-dir",
                directory.toString());

        assertThat(directory.resolve("ann.eml"))
                .content()
                .contains("To: ann@example.org", " <b>{user}, ended", "&lt;b&gt;{user}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"release-1.1.0", "release-1.2.0"})
    void aLedgerOfFormat1GivesTheFollowUp(String release) throws IOException {
        Files.copy(Path.of("testdata", release, "ledger.jsonl"), directory.resolve("ledger"));
        Reply followUp = run(
                site(""),
                new Log()
                        .job(aJob().user("zed").submit(Log.START + 7 * 86_400).seconds(60))
                        .job(aJob().submit(Log.START + 8 * 86_400)
                                .cpus(5)
                                .busyCpus(4)
                                .seconds(TEN_HOURS)),
                "--follow-up",
                "--format",
                "json");

        assertThat(followUp.column("outcome")).containsExactly("less waste", "no runs");
        assertThat(number(followUp.only("user", "ann"), "share_before")).isEqualTo(1400.0 / 1600);
    }

    private Reply followUpAfter(Log later) throws IOException {
        run(site("").at("2026-06-08T00:00:00Z"), later, "--send", "--period", "last-week");
        return run(site("").at("2026-06-15T00:00:00Z"), later, "--follow-up", "--format", "json");
    }

    @Test
    void anUnchangedRowHasNoSaving() throws IOException {
        Reply same = followUpAfter(week(week(new Log(), 0), 1, job -> job.busyCpus(5)));

        assertThat(same.column("outcome")).containsExactly("unchanged");
        assertThat(same.only("user", "ann").path("saved").isNull()).isTrue();
    }

    @Test
    void aWeekSavesNoMoreThanTheMailsWeekWasted() throws IOException {
        Log log = week(new Log(), 0);
        IntStream.range(0, 3).forEach(again -> week(log, 1, job -> job.cpus(4)));

        assertThat(number(followUpAfter(log).only("user", "ann"), "saved")).isEqualTo(5 * 28 * 10);
    }

    @Test
    void theCapturesBlameNobody() {
        for (String file : List.of("slurm-26.05/rich-exact.usv", "htcondor-25.14.1/history.json.gz")) {
            assertThat(Jobeff.file(file, "notify").rows()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.1.0/ledger.jsonl", "1.2.0/ledger.jsonl", "1.2.0/rehearsal-ledger.jsonl"})
    void aLedgerOfFormat1KeepsPeopleFromBeingToldTwice(String ledger) throws IOException {
        Files.copy(Path.of("testdata/release-" + ledger), directory.resolve("ledger"));
        run(site("").at("2027-03-01T00:00:00Z"), wasteful(wasteful(new Log(), "ann"), "zed"), "--send");

        assertThat(List.of(mails("ann"), mails("zed"))).containsExactly(0L, 1L);
    }

    private static Log week(Log log, int week) {
        return week(log, week, job -> job);
    }

    private static Log week(Log log, int week, UnaryOperator<MadeUpJob> change) {
        MadeUpJob job = change.apply(
                aJob().cpus(32).busyCpus(4).seconds(TEN_HOURS).limitMinutes(700).peakMib(6000));
        IntStream.range(0, 5).forEach(day -> log.job(job.submit(Log.START + (7L * week + day) * 86_400)));
        return log;
    }

    @Test
    void aCronThatStartsSecondsEarlyDoesNotStretchTheQuietPeriod() throws IOException {
        Log log = week(week(week(new Log(), 0), 1), 2);
        for (String time : List.of("06-08T09:00:03", "06-15T09:00:00", "06-22T09:00:00")) {
            run(site("").at("2026-" + time + "Z"), log, "--send", "--period", "last-week");
        }

        assertThat(mails("ann")).isEqualTo(2);
    }

    @Test
    void aRehearsalKeepsToTheOrderOfTimeAndOffTheRealLedger() throws IOException {
        Log log = week(week(week(new Log(), 0), 3), 29);
        run(site(""), log, "--send", "--period", "last-week", "--as-of", "2026-06-29");
        run(site(""), log, "--send", "--period", "last-week", "--as-of", "2026-06-08")
                .isRefusal(1, "has later mails");
        assertThat(run(site(""), log, "--as-of", "2026-06-08", "--format", "json")
                        .column("action"))
                .containsExactly("send");

        Files.copy(
                Path.of("testdata/release-1.1.0/ledger.jsonl"),
                directory.resolve("ledger"),
                StandardCopyOption.REPLACE_EXISTING);
        run(site(""), log, "--send", "--as-of", "2026-06-29").isRefusal(1, "ledger of real mails");
        run(site(""), log, "--send", "--as-of", "2026-06-29", "--user", "ann", "--to", "me@example.org");
        assertThat(directory.resolve("ledger")).hasSameBinaryContentAs(Path.of("testdata/release-1.1.0/ledger.jsonl"));
        assertThat(mails("ann")).isZero();
    }

    @Test
    void aRehearsalReachesOnlyItsOwnAddressAndKeepsNoOneFromBeingTold() throws IOException {
        Jobeff site = site("digest: [staff@example.org]");
        Log log = week(week(new Log(), 0), 0, job -> job.user("bea"));
        String[] rehearse = {"--send", "--period", "last-week", "--as-of", "2026-06-08"};
        assertThat(run(site, log, Jobeff.with(rehearse, "--user", "ann"))).isEqualTo(new Reply(0, "", ""));
        run(site, log, Jobeff.with(rehearse, "--to", "me@example.org"));
        run(site, log, Jobeff.with(rehearse, "--to", "me@example.org"));

        assertThat(List.of(mails("ann"), mails("bea"), mails("staff"), mails("me")))
                .containsExactly(0L, 0L, 0L, 1L);
        assertThat(run(site, log, "--follow-up").err()).contains("reached no user");

        run(site, log, "--send", "--user", "ann");
        assertThat(mails("ann")).isOne();
        assertThat(run(site, log, "--follow-up", "--format", "json").column("user"))
                .containsExactly("ann");
    }

    @Test
    void aRehearsedBudgetMailDoesNotReplaceTheRealOne() throws IOException {
        Jobeff site = site("\nbudgets: {lab: {core_hours: 100, since: 2026-06-01, until: 2027-01-01, owner: ann}}")
                .at("2026-06-09T00:00:00Z");
        Log log = week(new Log(), 0);
        run(site, log, "--budgets", "--send", "--as-of", "2026-06-08");
        assertThat(directory.resolve("ledger")).content().contains("budget lab");
        assertThat(mails("ann")).isZero();

        run(site, log, "--budgets", "--send");
        run(site, log, "--budgets", "--send");
        assertThat(mails("ann")).isOne();
    }

    @Test
    void mailFilesArePrivateEvenWhereAnEarlierOneWasNot() throws IOException {
        Path mails = directory.resolve("mails");
        run(site(""), wasteful(new Log(), "ann"), "--mail-dir", mails.toString());
        Files.setPosixFilePermissions(mails.resolve("ann.eml"), PosixFilePermissions.fromString("rw-r--r--"));
        run(site(""), wasteful(wasteful(new Log(), "ann"), "bea"), "--mail-dir", mails.toString());

        assertThat(Files.getPosixFilePermissions(mails)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        for (String name : List.of("ann.eml", "bea.eml")) {
            assertThat(Files.getPosixFilePermissions(mails.resolve(name)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @Test
    void onlyASmallerRequestForTheSameWorkIsAnImprovement() throws IOException {
        Log log = new Log();
        Stream.of("ann", "bea", "cy", "dee", "eve").forEach(user -> week(log, 0, job -> job.user(user)));
        week(log, 1, job -> job.user("ann").cpus(5));
        week(log, 1, job -> job.user("bea").busyCpus(30));
        week(log, 1, job -> job.user("cy").name("other").cpus(4));
        week(log, 1, job -> job.user("dee"));
        week(log, 1, job -> job.user("eve").busyCpus(30));
        run(site("max_mails: 4"), log, "--send", "--period", "last-week", "--as-of", "2026-06-08");
        Reply followUp = run(site(""), log, "--follow-up", "--format", "json");

        assertThat(followUp.column("outcome")).containsExactly("improved", "less waste", "other work", "unchanged");
        assertThat(followUp.section("comparison"))
                .map(group -> group.path("judged") + " " + group.path("improved") + " " + group.path("less_waste"))
                .containsExactly("4 1 1", "1 0 1");
    }

    @Test
    void theDemoIsNeverSentAndAnEmptyRuleIsNamed() throws IOException {
        site("").run("notify", "--demo", "--send").isRefusal(2, "never sent");
        assertThat(run(site("rules: {serial: }"), new Log().job()).err()).contains("notify.rules.serial (it is empty");
    }
}
