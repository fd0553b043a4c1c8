package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a script itself adds to the advice. The serial runs get 1 CPU and 2500M, as in {@link ScriptAdviceTest}. */
class ScriptBodyAdviceTest {
    private static final Log SERIAL = new Log().jobs(10, aJob().cpus(8));

    @TempDir
    Path directory;

    private Reply edit(Log runs, String request, String body, String... more) throws IOException {
        Path file = Files.writeString(
                directory.resolve("work"), "#!/bin/bash\n#SBATCH " + request + "\n" + body.replace("~", "\n") + "\n");
        return runs.text(Jobeff.with(new String[] {"advise", "--script", file.toString(), "--write"}, more));
    }

    private String request() throws IOException {
        return Files.readAllLines(directory.resolve("work")).get(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--mem=500M", "--mem=300M", "--mem-per-cpu=500M"})
    void aScriptThatWasKilledGetsTheMemoryThatWorked(String memory) throws IOException {
        Log runs = new Log()
                .job(aJob().state("OUT_OF_MEMORY").memoryMib(500).peakMib(499))
                .job(aJob().memoryMib(800).peakMib(650));
        edit(runs, memory, "solve");
        assertThat(request()).endsWith("=800M");
        edit(runs, memory, "solve", "--same-inputs");
        assertThat(request()).endsWith("=800M");
        assertThat(runs.text("advise").out()).contains("may still have a request that killed");
    }

    @Test
    void aScriptThatTimedOutGetsTheTimeThatWorkedUnlessItHasMore() throws IOException {
        Log runs = new Log()
                .job(aJob().state("TIMEOUT").limitMinutes(40).seconds(2400))
                .job(aJob().limitMinutes(70));
        edit(runs, "-t 40", "solve");
        assertThat(request()).isEqualTo("#SBATCH -t 70");
        edit(runs, "-t UNLIMITED", "solve");
        assertThat(request()).isEqualTo("#SBATCH -t UNLIMITED");
    }

    @ParameterizedTest
    @CsvSource({
        "for i in 1 2 3 4; do srun --exact --mem=2G solve $i & done, --mem=8G",
        "one() { srun --mem-per-cpu=2G solve; }~one &~one &, --mem=8G",
        "seq 4 | xargs -P 4 srun --mem=2G solve, --mem=8G",
        "srun --mem=2G solve &> log && srun --mem=2G plot 2>&1, --mem=2500M",
        "solve a &~solve b &, --mem=2500M"
    })
    void stepsThatRunSideBySideKeepRoomForTheirOwnMemory(String body, String memory) throws IOException {
        edit(SERIAL, "--mem=8G", body).printed();
        assertThat(request()).isEqualTo("#SBATCH " + memory);
    }

    @Test
    void anArrayGetsWhatItsKilledTasksWereRerunWith() throws IOException {
        MadeUpJob task = aJob().memoryMib(500).peakMib(100).submit(Log.START);
        Log runs = new Log()
                .job(task.id("7_1"))
                .job(task.id("7_2").state("OUT_OF_MEMORY").peakMib(499))
                .job(task.id("7_3"))
                .job(task.id("7_4"))
                .job(aJob().id("9_2").memoryMib(750).peakMib(600));
        edit(runs, "-a 1-4 --mem=500M", "solve");
        assertThat(request()).endsWith("--mem=750M");
    }

    @ParameterizedTest
    @CsvSource({
        "mpirun -np 8 solve, 3",
        "cd x && srun --mpi=pmix -n8 solve, 3",
        "N=8~mpiexec --mca btl self \\~ -n $N solve, 5",
        "mpirun -np $1 solve, 3",
        "srun -c 8 solve, 3"
    })
    void cpusThatACommandLaunchesOnStay(String body, int line) throws IOException {
        assertThat(edit(SERIAL, "-n 8 --mem=8G", body).out()).contains("The CPUs stay, since line " + line);
        assertThat(request()).isEqualTo("#SBATCH -n 8 --mem=2500M");
    }

    @Test
    void whatOnlyWentWithACutOfCpusIsNotMadeWithoutIt() throws IOException {
        Log tight = new Log().jobs(10, aJob().cpus(8).peakMib(7000).limitMinutes(70));
        edit(tight, "-n 8 --mem-per-cpu=1G -t 70", "solve");
        assertThat(request()).contains("-n 1 --mem-per-cpu=8G").doesNotEndWith("-t 70");

        assertThat(edit(tight, "-n 8 --mem-per-cpu=1G -t 70", "mpirun -np 8 solve")
                        .out())
                .doesNotContain("needs no change");
        assertThat(request()).isEqualTo("#SBATCH -n 8 --mem-per-cpu=1G -t 70");
    }

    @ParameterizedTest
    @ValueSource(strings = {"java -Xms6g Main", "gatk --java-options '-Xmx7G' Call", "srun --mem=8G solve"})
    void memoryThatACommandClaimsKeepsItsTotal(String body) throws IOException {
        assertThat(edit(SERIAL, "-c 8 --mem-per-cpu=1G", body).out()).contains("The memory stays, since line 3");
        assertThat(request()).isEqualTo("#SBATCH -c 1 --mem-per-cpu=8G");
    }

    @ParameterizedTest
    @CsvSource({
        "export OMP_NUM_THREADS=8, OMP_NUM_THREADS=8",
        "bwa mem -t 8 ref, -t 8",
        "srun tool --threads=8, --threads=8",
        "samtools view -@8, -@8",
        "sort -S 6G x, -S 6G",
        "samtools sort -@ 7 -m 1G, -m 1G"
    })
    void threadsAndBuffersAreNamedWithTheirLine(String body, String named) throws IOException {
        assertThat(edit(SERIAL, "-c 8 --mem=8G", body).out()).contains("'" + named + "' on line 3");
        assertThat(request()).isEqualTo("#SBATCH -c 1 --mem=2500M");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# mpirun -np 8 solve",
                "solve # -Xmx7g -t 8",
                "mpirun -np $SLURM_NTASKS ./solve -n 500",
                "N=${SLURM_NTASKS:-8}~srun -n $N solve",
                "export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK",
                "java -Xmx1g Main | head -n 8",
                "#SBATCH --ignore-pbs~#PBS -l mem=8gb",
                "#PBS -m abe -l pmem=1gb,procs=8"
            })
    void commentsAndValuesThatFollowTheRequestHoldNothingBack(String body) throws IOException {
        assertThat(edit(SERIAL, "-c 8 --mem=8G", body).out()).doesNotContain("line 3", "line 4");
        assertThat(request()).isEqualTo("#SBATCH -c 1 --mem=2500M");
    }

    @ParameterizedTest
    @CsvSource({"~#PBS -l mem=8gb, 4", "solve~#PBS -l walltime=4:00:00, 4", "~#BSUB -n 8, 4"})
    void anEditThatAnotherSchedulersLineWouldOverrideIsRefused(String body, int line) throws IOException {
        Reply refusal = edit(SERIAL, "-c 8 --mem=8G", body);
        assertThat(refusal.status()).isEqualTo(1);
        assertThat(refusal.err()).contains("line " + line, "--ignore-pbs");
        assertThat(request()).isEqualTo("#SBATCH -c 8 --mem=8G");
    }

    @Test
    void aSubmitFilesArgumentsAreReadToo() throws IOException {
        Path file = Files.writeString(
                directory.resolve("fit.sub"), "executable = fit_3\narguments = --threads 8\nrequest_cpus = 8\nqueue\n");
        assertThat(Jobeff.on(WastefulRuns.htcondor(), "advise", "--script", file.toString())
                        .out())
                .contains("'--threads 8' on line 2");
    }
}
