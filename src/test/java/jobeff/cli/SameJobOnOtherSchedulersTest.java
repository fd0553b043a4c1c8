package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command that ends a card on PBS, Grid Engine and HTCondor submits the same job. */
class SameJobOnOtherSchedulersTest {
    @TempDir
    Path directory;

    private void script(String directive) throws IOException {
        Files.writeString(directory.resolve("job.sh"), "#!/bin/bash\n" + directive + "\n./run\n");
    }

    private String steps(String log, String column) {
        return Jobeff.report(log, "job", "5").section("next_steps").stream()
                .map(step -> step.path(column).asText().replace("cd " + directory + " && ", ""))
                .collect(Collectors.joining("\n"));
    }

    /** As OpenPBS shows a job with 2 CPUs and 1000 MB, in whichever form they were asked for. */
    private String pbs(String id, int exit, String arguments) {
        return """
                Job Id: %s.head
                    Job_Name = job.sh
                    Job_Owner = ann@login
                    resources_used.cput = 01:00:00
                    resources_used.mem = 999mb
                    resources_used.walltime = 01:00:00
                    job_state = F
                    ctime = Mon Jun  1 00:00:00 2026
                    exec_host = n1/0*2
                    Resource_List.mem = 1000mb
                    Resource_List.ncpus = 2
                    Resource_List.select = 1:mem=1000mb:ncpus=2
                    stime = Mon Jun  1 00:00:00 2026
                    obittime = Mon Jun  1 01:00:00 2026
                    Variable_List = PBS_O_WORKDIR=%s
                    Exit_status = %s
                    Submit_arguments = %s

                """.formatted(id, directory, exit, arguments);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "#PBS -l ncpus=2,mem=1000mb | job.sh | -l mem=1500mb job.sh",
                "#PBS -l ncpus=2 | -l mem=1000mb job.sh | -l mem=1500mb job.sh",
                "# | -l ncpus=2,mem=1000mb job.sh | -l ncpus=2 -l mem=1500mb job.sh",
                "#PBS -l select=1:mem=1000mb:ncpus=2 | job.sh | -l select=1:mem=1500mb:ncpus=2 job.sh",
                "#PBS -l mem=1000mb | -W depend=afterok:1.head,afterany:2.head job.sh | -l mem=1500mb job.sh",
                "#PBS -l mem=1000mb | -W depend=afterok:1,afterany:2,umask=22 job.sh | -W umask=22 -l mem=1500mb job.sh",
                "#PBS -l mem=1000mb | -F in.txt job.sh | -F in.txt -l mem=1500mb job.sh"
            })
    void pbsMemoryIsRaisedInTheJobsOwnFormAndDependenciesGoWhole(String directive, String typed, String command)
            throws IOException {
        script(directive);
        assertThat(steps(pbs("5", -27, typed), "command")).isEqualTo("qsub " + command);
    }

    @Test
    void theOtherFormIsNamedWhereAPbsScriptCannotBeRead() {
        assertThat(steps(pbs("5", -27, "job.sh"), "guessed")).contains("give -l mem=1500mb instead of the select");
    }

    private String pbsArray(String arguments) {
        return pbs("5[1]", 0, arguments) + pbs("5[2]", -27, arguments) + pbs("5[3]", -27, arguments);
    }

    @ParameterizedTest
    @CsvSource({"#PBS -J 1-3%2, job.sh", "#PBS -J 1-9%7, -J 1-3%2 job.sh"})
    void aPbsArrayKeepsItsThrottle(String directive, String typed) throws IOException {
        script(directive + " -l mem=1000mb");
        assertThat(steps(pbsArray(typed), "command")).isEqualTo("qsub -J 2-3%2 -l mem=1500mb job.sh");
    }

    @ParameterizedTest
    @CsvSource({"-v S=mouse job.sh, ''", "-v S=human job.sh, '2,3'", "-N job.sh, '2,3'"})
    void aLaterPbsArrayIsTheRerunOnlyWithTheSameVariables(String later, String left) throws IOException {
        script("");
        String log = pbsArray("-J 1-3 -v S=mouse job.sh")
                + aDayLater(pbs("6[2]", 0, "-J 2-3 " + later) + pbs("6[3]", 0, "-J 2-3 " + later));
        assertThat(steps(log, "tasks").replace("2-3", "2,3")).isEqualTo(left);
    }

    @ParameterizedTest
    @CsvSource({
        "'', job.sh, ''",
        "'', -V job.sh, '2,3'",
        "#PBS -V, job.sh, '2,3'",
        "'', -v S job.sh, '2,3'",
        "#PBS -V, -v S=mouse job.sh, ''"
    })
    void aLaterPbsArrayIsNotKnownToBeTheRerunWhereItsInputCameFromTheShell(String directive, String typed, String left)
            throws IOException {
        script(directive + "\n./prepare $S $PBS_ARRAY_INDEX");
        String log = pbsArray("-J 1-3 " + typed)
                + aDayLater(pbs("6[2]", 0, "-J 2-3 " + typed) + pbs("6[3]", 0, "-J 2-3 " + typed));
        assertThat(steps(log, "tasks").replace("2-3", "2,3")).isEqualTo(left);
    }

    private static String aDayLater(String records) {
        return records.replace("Mon Jun  1", "Tue Jun  2")
                .replace("1780272000", "1780358400")
                .replace("1780275600", "1780362000");
    }

    private String grid(int job, int task, int exit, String line) {
        return """
                {"job_number":%d,"task_number":%d,"start_time":1780272000000000,"end_time":1780275600000000,\
                "submission_time":1780272000000000,"owner":"ann","group":"lab","qname":"all.q","hostname":"n1",\
                "job_name":"job.sh","slots":1,"failed":0,"exit_status":%d,"cwd":"%s","submit_cmd_line":"qsub %s",\
                "usage":{"rusage":{"ru_wallclock":3600,"ru_utime":3000,"ru_stime":0,"ru_maxrss":1000},\
                "eusage":{"wallclock":3600,"cpu":3000,"maxvmem":1000000}}}
                """.formatted(job, task, exit, directory, line);
    }

    @ParameterizedTest
    @CsvSource({
        "-l h_rt=7200 job.sh mouse.txt, ''",
        "job.sh human.txt, qsub -t 2 job.sh mouse.txt",
        "-v S=1 job.sh mouse.txt, qsub -t 2 job.sh mouse.txt"
    })
    void aLaterGridEngineArrayIsTheRerunOnlyWithTheSameArguments(String later, String command) throws IOException {
        script("");
        String first = "-t 1-2 job.sh mouse.txt";
        assertThat(steps(
                        grid(5, 1, 0, first) + grid(5, 2, 3, first) + aDayLater(grid(6, 2, 0, "-t 2 " + later)),
                        "command"))
                .isEqualTo(command);
    }

    @Test
    void someGridEngineTasksGetNoCommandWhereTheScriptUsesTheArraysLast() throws IOException {
        String array = grid(5, 1, 0, "-t 1-2 job.sh") + grid(5, 2, 3, "-t 1-2 job.sh");
        script("solve $SGE_TASK_ID");
        assertThat(steps(array, "command")).isEqualTo("qsub -t 2 job.sh");
        script("solve $SGE_TASK_ID $SGE_TASK_LAST");
        assertThat(steps(array, "command")).isEmpty();
    }

    /** The arguments are those that condor_submit_dag 23.9.6 wrote. */
    @Test
    void aDagsRescueKeepsItsOptionsButDoesNotStartAnew() {
        String ad = """
                ClusterId = 5
                ProcId = 0
                JobStatus = 4
                JobUniverse = 7
                ExitCode = 1
                RemoteWallClockTime = 100.0
                DAG_NodesTotal = 2
                DAG_NodesDone = 1
                DAG_NodesFailed = 1
                Iwd = "%s"
                Arguments = "-p 0 -f -l . -Lockfile w.dag.lock -Dag w.dag -MaxIdle 1000 -MaxJobs 1000 -AlwaysRunPost \
                -Priority 5 -dagman /usr/bin/condor_dagman -AutoRescue 1 -DoRescueFrom 0 -include_env FOO,BAR \
                -insert_env A=b' 'c;D=e -force"
                """.formatted(directory);
        assertThat(steps(ad, "command"))
                .isEqualTo("condor_submit_dag -maxjobs 1000 -alwaysrunpost -priority 5 -include_env FOO,BAR"
                        + " -insert_env 'A=b c;D=e' w.dag");
        assertThat(steps(ad, "guessed")).contains("variables from your shell");
    }
}
