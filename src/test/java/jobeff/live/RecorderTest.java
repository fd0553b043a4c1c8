package jobeff.live;

import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jobeff.cli.Jobeff;
import jobeff.cli.Reply;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scripts of libexec/record, with no root, no scheduler and no Java. */
class RecorderTest {
    private static final String PARTS = """
        shopt -s extglob; MIB=1048576
        for part in job cgroup processes memory gpus file sampler; do source "$PARTS/$part.bash"; done
        """;

    @TempDir
    Path directory;

    private Reply run(String script) {
        return Shell.PLAIN
                .with("PATH", directory + ":" + Shell.PROJECT.resolve("bin") + ":/usr/bin:/bin")
                .with("PARTS", Shell.PROJECT.resolve("libexec/record"))
                .with("JAVA_HOME", "/nonexistent")
                .with("XDG_STATE_HOME", directory)
                .with("CUDA_VISIBLE_DEVICES", "")
                .run("timeout", "120", "bash", "-c", "cd \"$0\"\n" + script, directory.toString());
    }

    /** A recorder writes its last lines after its command has ended, and the directory cannot be deleted meanwhile. */
    @AfterEach
    void awaitTheRecorders() throws Exception {
        Shell.await(
                "the recorders have ended", () -> ProcessHandle.allProcesses().noneMatch(this::startedByThisTest));
    }

    private boolean startedByThisTest(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/environ"), StandardCharsets.ISO_8859_1)
                    .contains("XDG_STATE_HOME=" + directory);
        } catch (IOException endedOrNotOurs) {
            return false;
        }
    }

    private String ended(String name) throws Exception {
        Path record = directory.resolve(name);
        Shell.await("the record has ended", () -> Files.readString(record).contains("\nend "));
        return Files.readString(record);
    }

    @Test
    void theHelpIsThatOfTheManPageAndWrongUsageIsNamed() {
        assertThat(run("jobeff record --help").out())
                .isEqualTo(new Jobeff().run("help", "record").out());
        run("jobeff record --outptu x").isRefusal(2, "no option --outptu");
        run("jobeff record --output").isRefusal(2, "needs a file");
        run("jobeff record --").isRefusal(2, "a command must follow");
    }

    @Test
    void inputOutputAndStatusPassThrough() {
        assertThat(run("echo in | jobeff record -- sh -c 'cat; echo \"$1\" >&2; exit 7' - '--help  *'"))
                .isEqualTo(new Reply(7, "in\n", "--help  *\n"));
        assertThat(run("jobeff record -- no-such-command"))
                .isEqualTo(new Reply(127, "", "jobeff: no-such-command: command not found\n"));
    }

    @Test
    void theCommandHasTheProcessIdEnvironmentSignalsAndFilesThatItWouldHaveHad() {
        Reply reply = run("""
            export output=mine words=mine self=mine home=mine job=mine LC_ALL=C
            trap '' USR1
            show='env | grep -v "^_=\\|^SHLVL=" | sort; grep "^Sig[IB]" /proc/self/status; ls /proc/self/fd; umask'
            sh -c "$show" >plain 7</dev/null
            jobeff record -- sh -c "$show" >recorded 7</dev/null
            diff plain recorded
            jobeff record -- sh -c 'echo $$ >pid' &
            wait; echo $! | diff - pid
            """);
        assertThat(reply).isEqualTo(new Reply(0, "", ""));
    }

    @Test
    void theBareFormHoldsUpNeitherWaitNorAPipeAndLeavesNoProcess() throws Exception {
        standInForNvidiaSmi("0, GPU-aa, 5, 1, 2, [N/A]");
        Reply reply = run("""
            CUDA_VISIBLE_DEVICES=0 bash -euc 'export SHELLOPTS; jobeff record --output "$PWD/a.rec" 2>&1 5>&1 | cat; wait
              until [ -s asked ]; do sleep 0.1; done; echo done'
            """);
        assertThat(reply).isEqualTo(new Reply(0, "done\n", ""));
        ended("a.rec");
        Shell.await(
                "no process is left",
                () -> ProcessHandle.allProcesses()
                        .noneMatch(process ->
                                process.info().commandLine().orElse("").contains(directory + "/")));
    }

    @ParameterizedTest
    @CsvSource({"/dev/full", "missing/a.rec"})
    void aRecordThatCannotBeWrittenCostsOnlyTheRecord(String file) {
        Reply reply =
                run("set -e; jobeff record --output " + file + "; jobeff record --output " + file + " -- echo ran");
        assertThat(reply.status()).isZero();
        assertThat(reply.out()).isEqualTo("ran\n");
        assertThat(reply.err().lines()).hasSize(2).allMatch(line -> line.endsWith(file + ", so nothing is recorded"));
    }

    @Test
    void aDiskThatFillsLaterLeavesTheJobAloneAndTheRecordReadable() {
        Reply reply = run("""
            ulimit -f 1
            jobeff record --output a.rec -- bash -c 'until (($(wc -c <a.rec) == 1024)); do :; done; sleep 0.3; echo ran'
            """);
        assertThat(reply).isEqualTo(new Reply(0, "ran\n", ""));
        assertThat(RecordedLoad.read(directory.resolve("a.rec")).rows()).hasSize(1);
    }

    @Test
    void aBrokenNvidiaSmiCostsOnlyTheGpus() throws Exception {
        Files.writeString(directory.resolve("nvidia-smi"), "#!/bin/sh\necho NVIDIA-SMI has failed; exit 9\n")
                .toFile()
                .setExecutable(true);
        assertThat(run("CUDA_VISIBLE_DEVICES=0 jobeff record --output a.rec -- sleep 0.3"))
                .isEqualTo(new Reply(0, "", ""));
        assertThat(ended("a.rec")).contains("\nsample ").doesNotContain("\ngpu ");
        assertThat(run("PATH=/nonexistent CUDA_VISIBLE_DEVICES=0 " + Shell.LAUNCHER
                        + " record --output b.rec -- /bin/sleep 0.3"))
                .isEqualTo(new Reply(0, "", ""));
        assertThat(ended("b.rec")).contains("\nsample ");
    }

    private void standInForNvidiaSmi(String... lines) throws IOException {
        Files.write(directory.resolve("report"), List.of(lines));
        Files.writeString(directory.resolve("nvidia-smi"), """
            #!/bin/sh
            while cat "${0%/*}/report" "${0%/*}/report"; do echo $$ >>"${0%/*}/asked"; sleep 0.2; done
            """).toFile().setExecutable(true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SLURM_JOB_ID=9001 SLURM_JOB_GPUS=1 CUDA_VISIBLE_DEVICES=0         | GPU-bb22 | 40 2097152
        SLURM_JOB_ID=9002 SLURM_JOB_GPUS=4,5,6 CUDA_VISIBLE_DEVICES=0,1,2 | GPU-aa11 GPU-bb22 GPU-cc33 | 100 1048576 40 2097152 - -
        CUDA_VISIBLE_DEVICES=GPU-bb                                       | GPU-bb22 | 40 2097152
        CUDA_VISIBLE_DEVICES=2                                            | GPU-cc33 | - -
        SLURM_JOB_ID=9003 SLURM_JOB_GPUS=0 CUDA_VISIBLE_DEVICES=MIG-dd44  | MIG-dd44 | - -
        SLURM_JOB_ID=9004                                                 | ''       | ''
        """)
    void onlyTheJobsGpusAreRecordedAndMigIsUnknown(String variables, String gpus, String cells) throws Exception {
        standInForNvidiaSmi(
                "0, GPU-aa11, 100, 1, 8, Disabled",
                "1, GPU-bb22, 40, 2, 8, [N/A]",
                "2, GPU-cc33, [N/A], 3, 8, Enabled");
        run(variables
                + " jobeff record --output a.rec -- sh -c 'for _ in $(seq 20); do [ -s asked ] || sleep 0.1; done'");
        List<String> lines = ended("a.rec").lines().toList();
        assertThat(String.join(
                        " ",
                        lines.stream()
                                .filter(line -> line.startsWith("gpu "))
                                .map(line -> line.split(" ", -1)[1])
                                .toList()))
                .isEqualTo(gpus);
        assertThat(lines.get(lines.size() - 2)).matches("sample( [-\\d]+){7} ?" + cells);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SLURM_JOB_ID=7 | /slurm/uid_5/job_7/step_batch/task_0                     | /slurm/uid_5/job_7
        SLURM_JOB_ID=7 | /system.slice/slurmstepd.scope/s5K1KKYAYG5D00/step_0/user | /system.slice/slurmstepd.scope/s5K1KKYAYG5D00
        SLURM_JOB_ID=7 | /slurm/uid_5/job_71/step_batch                           | none
        SLURM_JOB_ID=7 | /user.slice/user-5.slice/session-7.scope                 | none
        SLURM_JOB_ID=7 SLURM_JOB_SLUID=s5K | /slurmstepd.scope/s5K/step_0/user    | /slurmstepd.scope/s5K
        SLURM_JOB_ID=7 SLURM_JOB_SLUID=s6A | /slurmstepd.scope/s5K/step_0/user    | none
        PBS_JOBID=7.a  | /pbs_jobs.service/jobid/7.a                              | /pbs_jobs.service/jobid/7.a
        TERM=dumb      | /slurm/uid_5/job_7/step_extern                           | none
        """)
    void onlyTheJobsOwnCgroupIsTaken(String variable, String path, String expected) {
        assertThat(run("set -eu; source \"$PARTS/job.bash\"; " + variable + "; identify_job; job_part_of " + path
                                + " || job_part=none; echo $job_part")
                        .out())
                .isEqualTo(expected + "\n");
    }

    private void standIn(String command, String script) throws IOException {
        Files.writeString(directory.resolve(command), "#!/bin/bash\n" + script + "\n")
                .toFile()
                .setExecutable(true);
    }

    @Test
    void theShellOfAnSallocDoesNotTakeTheCgroupOfTheJobAroundIt() throws IOException {
        standIn("salloc", "SLURM_JOB_ID=8 \"$@\"; exit");
        assertThat(run("""
            export SLURM_JOB_ID=7 SLURM_JOB_SLUID=s5K
            find='source "$PARTS/job.bash"; identify_job; job_part_of /slurmstepd.scope/s5K/step_batch; echo $?'
            bash -c "$find"; salloc bash -c "$find"
            """).out()).isEqualTo("0\n1\n");
    }

    @ParameterizedTest
    @CsvSource({
        "/htcondor/_execute_slot1_1@n1.a.slice/_execute_slot1_1@n1.a.scope, /htcondor/_execute_slot1_1@n1.a.slice",
        "/htcondor/condor_execute_slot1_1@n1.a, /htcondor/condor_execute_slot1_1@n1.a"
    })
    void onHtcondorTheCgroupThatHasTheLimitIsTaken(String path, String expected) {
        assertThat(run(PARTS + "scheduler=htcondor _CONDOR_SCRATCH_DIR=/execute/dir_5; job_part_of " + path
                                + "; echo $job_part")
                        .out())
                .isEqualTo(expected + "\n");
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 3"})
    void aBatchScriptIgnoresTheGpusOfTheStepThatSubmittedIt(boolean batch, String gpus) {
        assertThat(run(PARTS + "in_batch_step() { " + batch + "; }\n" + """
            SLURM_JOB_ID=7 SLURM_JOB_GPUS=1 SLURM_STEP_ID=0 SLURM_STEP_GPUS=3
            identify_job; echo $job_gpus
            """).out())
                .isEqualTo(gpus + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SLURM_MEM_PER_NODE=8                     | max     | 8388608
        SLURM_MEM_PER_CPU=1                      | max     | 2097152
        SLURM_MEM_PER_NODE=8                     | 2097152 | 2097152
        SLURM_MEM_PER_NODE=8 SLURM_MEM_PER_CPU=1 | 2097152 | 2097152
        SLURM_MEM_PER_NODE=8 SLURM_MEM_PER_CPU=1 | max     | unknown
        """)
    void theCgroupsLimitComesBeforeVariablesThatMayBeInherited(String variables, String limit, String expected) {
        assertThat(run(PARTS + variables + "; echo " + limit + " >memory.max\n" + """
            find_job_cgroup() { cgroup_directory=$PWD cgroup_version=2; }
            SLURM_JOB_ID=7 SLURM_CPUS_ON_NODE=2 UNBOUNDED=$((1 << 60))
            touch memory.stat; identify_job; open_cgroup; echo ${mem_limit:-unknown}
            """)
                        .out())
                .isEqualTo(expected + "\n");
    }

    /** Job 52 is task 3 of array 50, whose last task has the id 50. Job 60 is in no array, and 70 gets no answer. */
    private void standInForScontrol() throws IOException {
        standIn("scontrol", """
            case "$*" in
              'show job 52' | 'show job 50_3') echo 'JobId=52 ArrayJobId=50 ArrayTaskId=3 JobName=a' ;;
              'show job 50_4') echo 'JobId=50 ArrayJobId=50 ArrayTaskId=4 JobName=a' ;;
              'show job 60') echo 'JobId=60 JobName=b ArrayJobId=50 ArrayTaskId=3 c' ;;
              'show '*) exit 1 ;;
              update*) [ ! -e refusal ] || { cat refusal >&2; rm refusal; exit 1; } ;;&
              *) echo "$*" >>changes; exit ;;
            esac
            echo '   JobState=RUNNING Requeue=1 NumNodes=1 NumCPUs=1 MinMemoryNode=1G '
            if grep -qs update changes; then limit=01:00:00; else limit=00:01:00; fi
            echo "   RunTime=00:00:55 TimeLimit=$limit"
            """);
        standIn("scancel", "echo \"cancel $*\" >>changes");
    }

    @ParameterizedTest
    @CsvSource({"52, 3, 50.3", "50, 4, 50.4", "60, 3, 60.-", "70, 3, 50.3"})
    void aJobThatAnArrayTaskSubmittedIsRecordedAsItself(int job, int task, String expected) throws IOException {
        standInForScontrol();
        assertThat(
                        run("SLURM_JOB_ID=%d SLURM_ARRAY_JOB_ID=50 SLURM_ARRAY_TASK_ID=%d jobeff record -- ls jobeff/records/0"
                                        .formatted(job, task))
                                .out())
                .startsWith(expected + ".");
    }

    @ParameterizedTest
    @CsvSource({"52, 3, 50_3", "50, 4, 50_4", "60, 3, 60"})
    void theNetRequeuesOnlyItsOwnJob(int job, int task, String id) throws IOException {
        standInForScontrol();
        Reply reply = run("""
            export SLURM_JOB_ID=%d SLURM_ARRAY_JOB_ID=50 SLURM_ARRAY_TASK_ID=%d
            set -m
            bash "$PARTS/net.bash" --guard 0 3600 sleep 60 >log 2>&1 &
            wait $!; echo $?; kill -- -$!; cat changes
            """.formatted(job, task));
        assertThat(reply.out().lines())
                .containsExactly("94", "requeuehold " + id, "update JobId=" + id + " TimeLimit=60", "release " + id);
    }

    /** The first update fails with one of the messages of Slurm 22.05. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Job update not available right now, the DB index is being set, try again in a bit | release 60
        Socket timed out on send/recv operation                                           | release 60
        Access/permission denied                                                          | cancel 60
        """)
    void theNetCancelsAJobWhoseOldRequestIsRefusedButNotOneWhoseControllerIsBusy(String message, String last)
            throws IOException {
        standInForScontrol();
        Reply reply = run("""
            echo '%s' >refusal
            set -m
            SLURM_JOB_ID=60 bash "$PARTS/net.bash" --guard 0 3600 sleep 60 >log 2>&1 &
            wait $!; kill -- -$!; tail -n 1 changes
            """.formatted(message));
        assertThat(reply.out()).isEqualTo(last + "\n");
    }

    /** In MiB. Before, 60 were needed beside the cache; now it is 60 again. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a spike raises the kernel's peak    | 20  | 20  | 80  | 380 | 0 | 300 | 0   | 360 360
        a file is read                      | 0   | 340 | 60  | 400 | 1 | 0   | 700 | 60 60
        the file is deleted                 | 340 | 0   | 400 | 400 | 0 | 1   | 0   | 60 61
        a spike pushes cache out            | 340 | 140 | 400 | 400 | 1 | 200 | 0   | 260 264
        and reading brings the cache back   | 340 | 340 | 400 | 400 | 1 | 200 | 500 | 60 264
        small processes come and go         | 20  | 20  | 85  | 85  | 0 | 900 | 0   | 60 65
        """)
    void theTwoFiguresEncloseWhatHappenedBetweenSamples(
            String what,
            int cacheBefore,
            int cache,
            int markBefore,
            int mark,
            int limitHits,
            int faulted,
            int read,
            String expected) {
        String state =
                "((last_cache = %s << 20, cache = %s << 20, last_kernel_peak = %s << 20, kernel_peak = %s << 20, limit_hits = %s, faults = %s << 8, totals[4] = %s << 20))\n"
                        .formatted(cacheBefore, cache, markBefore, mark, limitHits, faulted, read);
        assertThat(run(PARTS + state + """
            peak_file=some page_bytes=4096 needed=$((60 * MIB)) last_needed=$needed
            weigh_memory; echo $((peak / MIB)) $((peak_bound / MIB))
            """).out()).as(what).isEqualTo(expected + "\n");
    }

    /** In MiB. Both samples show a need of 60 and a cache of 200. The kernel's peak rose from 260 to 340, with no page fault. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        the node took away cache that was just read | 80 | 0  | 60 60
        a file in /dev/shm came and went            | 0  | 80 | 140 140
        nothing that is counted explains it         | 0  | 0  | 60 140
        """)
    void aNewKernelPeakIsProvenOnlyByWhatCanHaveBroughtIt(String what, int read, int written, String expected) {
        String state = "((totals[2] = %s << 20, totals[3] = %s << 20))\n".formatted(read, written);
        assertThat(run(PARTS + state + """
            peak_file=some page_bytes=4096 needed=$((60 * MIB)) cache=$((200 * MIB)) kernel_peak=$((340 * MIB))
            last_needed=$needed last_cache=$cache last_kernel_peak=$((260 * MIB))
            weigh_memory; echo $((peak / MIB)) $((peak_bound / MIB))
            """).out()).as(what).isEqualTo(expected + "\n");
    }

    @Test
    void aMonthOnEightGpusStaysSmallAndKeepsItsSpikeAndItsMean() throws IOException {
        // A line comes every 15 minutes. The GPUs are busy in one of four, and one line has a spike.
        Reply reply = run(PARTS + """
            file=$PWD/a.rec scheduler=none scope=job method=processes start_millis=1798594122006 io_known=yes
            write_header
            for gpu in {0..7}; do add_gpu GPU-$gpu $((80 << 30)); done
            read_bytes=$((1 << 50)) written_bytes=$read_bytes
            for ((step = 1; step <= 2880; step++)); do
              ((now = step * 900000, cpu_millis = now * 64, sampled_most = (step == 77 ? 900 : 100) << 30, peak = peak_bound = 100 << 30))
              for gpu in {0..7}; do
                gpu_use_count[gpu]=1 gpu_use_sum[gpu]=$((step % 4 ? 0 : 100)) gpu_memory_most[gpu]=$((70 << 30))
              done
              write_sample
              ((record_bytes > largest)) && largest=$record_bytes
            done
            echo $largest $((record_bytes - $(wc -c <a.rec)))
            """);
        assertThat(reply.out()).as(reply.err()).matches("1\\d{5} 0\n");
        JsonNode run = RecordedLoad.read(directory.resolve("a.rec")).rows().get(0);
        assertThat(number(run, "cpu_seconds")).isEqualTo(64 * 30 * 86_400);
        assertThat(number(run, "mem_peak_bytes") / MIB).isEqualTo(900 * 1024);
        assertThat(number(run, "gpu_efficiency")).isBetween(0.24, 0.26);
    }

    @Test
    void recordsArePrivateAndTheOldestArePruned() throws IOException {
        standIn("scontrol", "echo JobId=12399 ArrayJobId=12345 ArrayTaskId=3 JobName=a");
        Reply reply = run(PARTS + """
            SLURM_JOB_ID=12399 SLURM_ARRAY_JOB_ID=12345 SLURM_ARRAY_TASK_ID=3 SLURMD_NODENAME=n1 jobeff record -- true
            records=$PWD/jobeff/records
            stat -c %a "$records" "$records"/12/12345.3.*.n1.*.rec
            records=$PWD/others KEEP_RECORDS=2
            mkdir -p others/1
            for days in 1 2 3; do touch -d "$days days ago" others/1/$days.rec; done
            touch -d '200 days ago' others/1/old.rec others/1/notes.txt
            (prune); ls others/1
            start_millis=$((5 * 86400000)); pruning_is_due && ! pruning_is_due && echo once
            """);
        assertThat(reply.out().lines()).containsExactly("700", "600", "1.rec", "2.rec", "notes.txt", "once");
    }

    @Test
    void aScriptThatAsksTwiceHasOneRecordAndAnotherScriptItsOwn() {
        Reply reply = run("""
            for _ in 1 2; do SLURM_JOB_ID=7 bash -c 'jobeff record; sleep 1.1; jobeff record; true'; done
            ls jobeff/records/0 | wc -l
            """);
        assertThat(reply).isEqualTo(new Reply(0, "2\n", ""));
    }

    @Test
    void withNoSchedulerATerminalIsToldWhereTheRecordIs() {
        String shown = run("script -qec 'jobeff record -- true' /dev/null; ls \"$PWD\"/jobeff/records/none/*")
                .out();
        assertThat(shown).matches("jobeff: to see the record, run: jobeff job (\\S+\\.rec)\\s+\\1\n");
    }

    @Test
    void aFileThatIsNoRecordIsKeptAndTheCommandStillRuns() {
        Reply reply = run("echo precious >keep.txt; jobeff record --output keep.txt -- cat keep.txt");

        assertThat(reply.out()).isEqualTo("precious\n");
        assertThat(reply.err()).contains("keep.txt exists and is not a record");
    }
}
