package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command that ends a card submits the same job, or there is none. */
class SameJobAgainTest {
    private static final MadeUpJob KILLED = aJob().state("OUT_OF_MEMORY")
            .memoryMib(8192)
            .peakMib(8190)
            .limitMinutes(120)
            .cpus(4)
            .name("job.sh");

    @TempDir
    Path directory;

    private void script(String name, String text) throws IOException {
        Files.writeString(directory.resolve(name), "#!/bin/bash\n" + text.replace("\\n", "\n"));
    }

    private void unchangedScript(String text) throws IOException {
        script("job.sh", text);
        Files.setLastModifiedTime(directory.resolve("job.sh"), FileTime.fromMillis(0));
    }

    private MadeUpJob submitted(MadeUpJob job, String line) {
        return job.workDirectory(directory.toString()).submitLine(line);
    }

    private String commands(Log log, String id) {
        return log.json("job", id).section("next_steps").stream()
                .map(step -> step.path("command").asText().replace("cd " + directory + " && sbatch ", ""))
                .collect(Collectors.joining("\n"));
    }

    @Test
    void someTasksGetNoCommandWhereTheScriptSharesItsWorkByTheArraysSize() throws IOException {
        MadeUpJob task = submitted(KILLED, "sbatch --array=0-1 job.sh");
        Log log = new Log().job(task.id("5_0").state("COMPLETED")).job(task.id("5_1"));

        script("job.sh", "echo task $SLURM_ARRAY_TASK_ID of $SLURM_ARRAY_TASK_COUNT");
        assertThat(commands(log, "5")).startsWith("--array=1 ");
        script("job.sh", "echo shards=$SLURM_ARRAY_TASK_COUNT > conf");
        assertThat(commands(log, "5")).isEmpty();
        script("job.sh", "solve --shard $SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT");
        assertThat(commands(log, "5")).isEmpty();
        assertThat(log.text("job", "5").out()).contains("uses SLURM_ARRAY_TASK_COUNT", "with --array=1 --mem=12G");
    }

    @Test
    void aScriptThatWasWrittenAgainForAnotherSampleGetsNoCommand() throws IOException {
        Log log = new Log().job(submitted(KILLED.name("map_1"), "sbatch job.sh"));

        script("job.sh", "#SBATCH -J map_1\nmap 1");
        assertThat(commands(log, "100")).isEqualTo("--mem=12G job.sh");
        script("job.sh", "#SBATCH -J map_2\nmap 2");
        assertThat(commands(log, "100")).isEmpty();
        assertThat(log.text("job", "100").out()).contains("now has another job's name");
    }

    /** Each row has the job's name, its line as Slurm records it, and what follows sbatch in the command. The job had 4 CPUs, 8G and two hours. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "job.sh | sbatch --stepmgr job.sh in.txt | --stepmgr --mem=12G job.sh in.txt",
                "job.sh | sbatch --new-option 7 job.sh | --new-option 7 --mem=12G job.sh",
                "job.sh | sbatch --pars job.sh in.txt | --pars --mem=12G job.sh in.txt",
                "job.sh | sbatch job.sh in.fa --wrap 60 | --mem=12G job.sh in.fa --wrap 60",
                "job.sh | sbatch -vHt120 --mem 8G job.sh | -v -t120 --mem=12G job.sh",
                "job.sh | sbatch --export=A=b c job.sh | '--export=A=b c' --mem=12G job.sh",
                "job.sh | sbatch -o out.log job.sh job.sh | -o out.log --mem=12G job.sh job.sh",
                "job.sh | sbatch --depend=afterok:7 --time-min=5 job.sh | --time-min=5 --mem=12G job.sh",
                "job.sh | sbatch -d afterok:7,singleton job.sh | --mem=12G --dependency=singleton job.sh",
                "job.sh | sbatch --comment=use -t 5 job.sh | \"\"",
                "job.sh | sbatch --mem=0 job.sh | \"\"",
                "job.sh | sbatch job.sh a  b | \"\"",
                "my job.sh | sbatch my job.sh x | --mem=12G 'my job.sh' x",
                "a -b c | sbatch -J a -b c job.sh | -J 'a -b c' --mem=12G job.sh",
                "wrap | sbatch --wrap=python sim.py --nodes 500 | --mem=12G --wrap 'python sim.py --nodes 500'",
                "wrap | sbatch -t 120 --wrap=bwa mem ref.fa -t 8 | -t 120 --mem=12G --wrap 'bwa mem ref.fa -t 8'",
                "wrap | sbatch --wrap=python -u sim.py --mem=8G -c 4 | \"\"",
                "wrap | sbatch --wrap=python -u sim.py -c 4 --mem=8G | -c 4 --mem=12G --wrap 'python -u sim.py'",
                "wrap | sbatch --wrap=./probe --mem=8G | \"\"",
                "wrap | sbatch --wrap ./run.sh -t 2:00:00 --parsable | \"\"",
                "fit | sbatch --wrap=./run.sh -J fit | -J fit --mem=12G --wrap ./run.sh",
                "wrap | sbatch --wrap=sort in.txt -o job.log | \"\"",
                "wrap | sbatch -c 4 --wrap=pytest -n 4 | -c 4 --mem=12G --wrap 'pytest -n 4'",
                "wrap | sbatch --mem-per-cpu=2G --wrap=tool --mem 8G | --mem-per-cpu=3G --wrap 'tool --mem 8G'",
                "wrap | sbatch --wrap=srun -o step_%j.out ./a | --mem=12G --wrap 'srun -o step_%j.out ./a'",
                "wrap | sbatch --time-min=60 --wrap ./a -t 480 | \"\"",
                "wrap | sbatch --wrap ./a -t 8:00:00 | \"\"",
                "job.sh | sbatch -koff job.sh | -koff --mem=12G job.sh",
                "job.sh | sbatch --begin 2027-01-04 08:00 job.sh | --mem=12G job.sh",
                "job.sh | sbatch --extra a b job.sh | --extra 'a b' --mem=12G job.sh",
                "job.sh | sbatch job.sh my job.sh | \"\"",
                "sbatch | sbatch --export ALL,A=x y | \"\"",
                "wrap | sbatch --wrap=./run.sh --new-flag | \"\"",
                "wrap | sbatch --wrap=head in.txt -n 1 | \"\"",
                "wrap | sbatch --mem=8G --wrap=./run.sh --mem=8G | \"\""
            })
    void theRecordDecidesWhereTheQuotesWere(String name, String line, String command) throws IOException {
        script("job.sh", "./run \"$@\"\n");
        script("my job.sh", "./run \"$@\"\n");
        assertThat(commands(new Log().job(submitted(KILLED.name(name), line)), "100"))
                .isEqualTo(command);
    }

    @Test
    void aGpuShowsThatItsOptionStoodOutsideTheWrap() {
        assertThat(commands(
                        new Log()
                                .job(submitted(
                                        KILLED.name("wrap").gpus(1), "sbatch --wrap=./run.sh --gpus-per-node=1")),
                        "100"))
                .isEqualTo("--gpus-per-node=1 --mem=12G --wrap ./run.sh");
    }

    @ParameterizedTest
    @CsvSource({"sbatch --gres=gpu:2 --wrap=./train --gpus 2", "sbatch --exclusive --wrap=./train --gpus=1"})
    void gpusThatEitherReadingExplainsDecideNothing(String line) {
        assertThat(commands(new Log().job(submitted(KILLED.name("wrap").gpus(2), line)), "100"))
                .isEmpty();
    }

    @Test
    void aPartitionThatOverrodeTheScriptsIsKept() throws IOException {
        unchangedScript("#SBATCH -p short\n");
        assertThat(commands(new Log().job(submitted(KILLED.partition("long"), "sbatch job.sh")), "100"))
                .isEqualTo("--partition=long --mem=12G job.sh");
    }

    @Test
    void withNoCommandTheCardSaysWhichOptionsToChange() throws IOException {
        script("job.sh", "./run \"$1\" \"$2\"\n");
        assertThat(new Log()
                        .job(submitted(KILLED, "sbatch job.sh my input.txt out"))
                        .text("job", "100")
                        .printed())
                .contains("Run your own command again, with --mem=12G.")
                .doesNotContain("sbatch");
    }

    @Test
    void aDirectoryThatLacksTheScriptIsNotAssumed() {
        assertThat(new Log()
                        .job(submitted(KILLED, "sbatch -D " + directory + " job.sh"))
                        .text("job", "100")
                        .printed())
                .contains("Run this there", "\nsbatch -D ")
                .doesNotContain("cd ");
    }

    @Test
    void anAssumedDirectoryIsSaidBesideTheCommand() throws IOException {
        script("job.sh", "");
        assertThat(new Log()
                        .job(submitted(KILLED, "sbatch -D " + directory + " job.sh"))
                        .json("job", "100")
                        .section("next_steps")
                        .get(0)
                        .path("guessed")
                        .asText())
                .contains("where it was submitted is not recorded");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "#SBATCH --exclude=bad[01-04] | '--exclude=bad[01-04],n7' job.sh",
                "#SBATCH --comment 'run #2' --exclude=n1#flaky | --exclude=n1,n7 job.sh",
                "#SBATCH --exclude=./bad.txt | job.sh",
                "#SBATCH -F hosts | job.sh",
                "#SBATCH -w n[6-7] | job.sh",
                "#SBATCH -d afterok:3 | --exclude=n7 --dependency= job.sh"
            },
            quoteCharacter = '"')
    void whatTheScriptHasIsCarriedOver(String directive, String command) throws IOException {
        script("job.sh", directive + "\n");
        assertThat(commands(new Log().job(submitted(KILLED.state("NODE_FAIL").nodeList("n7"), "sbatch job.sh")), "100"))
                .isEqualTo(command);
    }

    private Log array(Log log, int number, String line, String state, Set<Integer> failed) {
        IntStream.rangeClosed(1, 10)
                .forEach(task -> log.job(submitted(KILLED, line)
                        .id(number + "_" + task)
                        .state(failed.contains(task) ? state : "COMPLETED")
                        .nodeList(failed.contains(task) ? "n13" : "n" + task)));
        return log;
    }

    @Test
    void aLaterArrayIsTheRerunOnlyWithTheSameArguments() throws IOException {
        script("job.sh", "#SBATCH --array=1-10%3\n./run $1\n");
        Function<String, Log> then = line -> array(
                array(new Log(), 720, "sbatch job.sh mouse.txt", "OUT_OF_MEMORY", Set.of(2, 5)),
                730,
                line,
                "",
                Set.of());
        String again = "--array=2,5%3 --mem=12G job.sh mouse.txt";
        assertThat(commands(then.apply("sbatch --mem=20G job.sh mouse.txt"), "720"))
                .isEqualTo(again);
        assertThat(commands(
                        rerun(
                                killed(new Log(), 720, "sbatch job.sh mouse.txt"),
                                "sbatch --mem=20G job.sh mouse.txt",
                                "COMPLETED"),
                        "720"))
                .isEmpty();
        assertThat(commands(
                        rerun(
                                killed(new Log(), 720, "sbatch job.sh mouse.txt"),
                                "sbatch job.sh human.txt",
                                "COMPLETED"),
                        "720"))
                .isEqualTo(again);
        assertThat(commands(then.apply("sbatch job.sh human.txt"), "720")).isEqualTo(again);
        assertThat(commands(then.apply(""), "720")).isEqualTo(again);
        assertThat(then.apply("").text("job", "720").printed()).contains("Array 730 may be a rerun");
    }

    private Log killed(Log log, int number, String line) {
        return array(log, number, line, "OUT_OF_MEMORY", Set.of(2, 5));
    }

    private Log rerun(Log log, String line, String state) {
        return log.job(submitted(KILLED, line).id("730_2").state(state))
                .job(submitted(KILLED, line).id("730_5").state("COMPLETED"));
    }

    private String card(Log log, String id) {
        return log.text("job", id).printed().replaceAll("\\s+", " ");
    }

    @ParameterizedTest
    @CsvSource({
        "mouse.txt, COMPLETED, 'submitted again in array 730, and succeeded there', false",
        "mouse.txt, RUNNING, 'submitted again in array 730, and is running or waiting there', false",
        "mouse.txt, OUT_OF_MEMORY, 'submitted again in array 730, and failed there too', true",
        "human.txt, COMPLETED, ran out of memory, true"
    })
    void theCardOfOneTaskOffersNoRerunThatIsDoneOrUnderWay(String input, String state, String said, boolean offered)
            throws IOException {
        script("job.sh", "./run $1\n");
        Log log = rerun(killed(new Log(), 720, "sbatch job.sh mouse.txt"), "sbatch job.sh " + input, state);
        assertThat(card(log, "720_2")).contains(said);
        assertThat(commands(log, "720_2")).isEqualTo(offered ? "--array=2 --mem=12G job.sh mouse.txt" : "");
    }

    @ParameterizedTest
    @CsvSource({"720", "725"})
    void anArrayThatCouldRepeatEitherOfTwoOnlyMayBeTheRerun(String id) throws IOException {
        script("job.sh", "");
        String line = "sbatch job.sh";
        assertThat(card(rerun(killed(killed(new Log(), 720, line), 725, line), line, "COMPLETED"), id))
                .contains("730 may be a rerun", "--array=2,5")
                .doesNotContain("succeeded there");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sbatch job.sh | ./run $SAMPLE | 730 may be a rerun",
                "sbatch job.sh | ./run $((SLURM_ARRAY_TASK_ID * (SIZE + 1))) | 730 may be a rerun",
                "sbatch job.sh | if ((SIZE == 2)); then ./run; fi | 730 may be a rerun",
                "sbatch job.sh | for ((i = 0; i < 0x1F; i++)); do ./run $((i + $(wc -l <list))); done | submitted again as array 730",
                "sbatch job.sh | IN=$(realpath \"$IN\"); ./run $IN | 730 may be a rerun",
                "sbatch job.sh | STEPS=$((STEPS * 2)); ./run $STEPS | 730 may be a rerun",
                "sbatch job.sh | IN=a && ./run $IN; IN=$IN.gz; ./run $IN | submitted again as array 730",
                "sbatch job.sh | ((count++)); ((sum += 2)); n=$((n + 1)); ./run $count $sum $n | submitted again as array 730",
                "sbatch job.sh | files=(a b); ./run ${files[IDX]} | 730 may be a rerun",
                "sbatch job.sh | declare -A files=([mouse]=a); ./run ${files[mouse]} | submitted again as array 730",
                "sbatch --export=ALL,SAMPLE job.sh | ./run $SAMPLE | 730 may be a rerun",
                "sbatch --export=ALL,SAMPLE=mouse job.sh | ./run $SAMPLE | submitted again as array 730",
                "sbatch job.sh | SAMPLE=mouse; ./run $SAMPLE $SLURM_ARRAY_TASK_ID | submitted again as array 730"
            })
    void anArrayWhoseInputComesFromTheShellOnlyMayBeTheRerun(String line, String body, String said) throws IOException {
        script("job.sh", body);
        Log log = rerun(killed(new Log(), 720, line), line, "COMPLETED");

        assertThat(card(log, "720")).contains(said);
        assertThat(commands(log, "720").contains("--array=2,5")).isEqualTo(said.contains("may be"));
    }

    @Test
    void anArraySubmittedBeforeTheFailureOnlyMayBeTheRerun() {
        MadeUpJob task = submitted(KILLED, "sbatch job.sh");
        Log log = new Log()
                .job(task.id("7_1").submit(Log.START))
                .job(task.id("7_2").submit(Log.START))
                .job(task.id("8_1").submit(Log.START + 5).state("COMPLETED"));
        assertThat(card(log, "7")).contains("8 may be a rerun", "--array=1-2");
    }

    @Test
    void aRerunThatFailedTooIsSaidAndItsOwnRerunCounts() {
        String line = "sbatch job.sh";
        Log log = rerun(killed(new Log(), 720, line), line, "FAILED");
        assertThat(card(log, "720")).contains("1 succeeded there, 1 failed there too.");
        log.job(submitted(KILLED, line).id("740_2").state("COMPLETED"));
        assertThat(card(log, "720")).contains("arrays 730 and 740. Of the 2: 2 succeeded there.");
        assertThat(commands(log, "730")).isEmpty();
    }

    @Test
    void anArraysCardSaysHowKilledTasksCountInItsMemoryEfficiency() {
        assertThat(card(killed(new Log(), 720, ""), "720")).contains("killed for memory counts as having used all");
        assertThat(card(array(new Log(), 720, "", "FAILED", Set.of(2)), "720")).doesNotContain("having used all");
    }

    @Test
    void aPartitionAndLimitFromVariablesAreCarriedOrNamed() throws IOException {
        unchangedScript("#SBATCH -t 5\n");
        MadeUpJob job = submitted(KILLED, "sbatch job.sh");
        MadeUpJob unusual = job.partition("smt").limitMinutes(9).seconds(60);
        assertThat(commands(new Log().job(job.state("COMPLETED")).job(unusual), "101"))
                .isEqualTo("--partition=smt --time=00:09:00 --mem=12G job.sh");
        assertThat(card(new Log().job(unusual), "100"))
                .contains("If the partition (smt) came from an SBATCH_ variable")
                .doesNotContain("guessed");
        script("job.sh", "");
        assertThat(commands(new Log().job(job).job(job), "101")).isEqualTo("--mem=12G job.sh");
        assertThat(commands(new Log().job(job).job(job.limitMinutes(90)), "101"))
                .isEqualTo("--time=01:30:00 --mem=12G job.sh");
    }

    @Test
    void variablesThatTheScriptTakesFromTheShellAreNamed() throws IOException {
        script(
                "job.sh",
                "# $OLD\n"
                        + "B=1\n"
                        + "N=${N:-3}\n"
                        + "for f in *; do ./run \"it's $A\" $B $C $f $N $HOME $SLURM_JOB_ID | awk '{print $NF}'; done\n");
        assertThat(card(new Log().job(submitted(KILLED, "sbatch --export=ALL,C=1 job.sh")), "100"))
                .contains("The job reads $N, $A, which", "(partly guessed)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "./run $@ | sample one.txt in.txt | 'sample one.txt' in.txt | false",
                "./run $1 $2 | sample one.txt out | 'sample one.txt' out | false",
                "./run $1 $2 | a b | a b | false",
                "awk '{print $1}' x | a b | a b | true",
                "./run $@ | a b | a b | true"
            })
    void theFilesAndTheScriptShowWhereArgumentsEnd(String body, String words, String arguments, boolean guessed)
            throws IOException {
        script("job.sh", body + "\n");
        script("sample one.txt", "");
        script("in.txt", "");
        Log log = new Log().job(submitted(KILLED, "sbatch job.sh " + words));
        assertThat(commands(log, "100")).isEqualTo("--mem=12G job.sh " + arguments);
        assertThat(card(log, "100").contains("partly guessed")).isEqualTo(guessed);
    }

    @Test
    void moreWordsThanTheScriptReadsMayBeOneArgumentOrSeveralSoThereIsNoCommand() throws IOException {
        script("job.sh", "./run $1\n");
        Log log = new Log().job(submitted(KILLED, "sbatch job.sh liver 8"));

        assertThat(commands(log, "100")).isEmpty();
        assertThat(card(log, "100")).contains("Run your own command again, with --mem=12G");
    }

    @ParameterizedTest
    @CsvSource({"sbatch,sbatch", "fit,sbatch", "fit,sbatch -t 120"})
    void aScriptFromStandardInputIsGivenAsTheReason(String name, String line) {
        assertThat(card(new Log().job(submitted(KILLED.name(name), line)), "100"))
                .contains("came from standard input")
                .doesNotContain("quotes");
    }

    @ParameterizedTest
    @CsvSource({"8192,''", "500,--mem=12G --wrap ./probe"})
    void memoryAfterAWrapIsSbatchsOnlyWhereTheDefaultIsAnother(long usualMib, String command) {
        MadeUpJob job = KILLED.name("wrap");
        Log log = new Log()
                .job(submitted(job.state("COMPLETED").memoryMib(usualMib), "sbatch --wrap=date"))
                .job(submitted(job, "sbatch --wrap=./probe --mem=8G"));
        assertThat(commands(log, "101")).isEqualTo(command);
    }

    @Test
    void failedTasksGetTheirCommandAwayFromANodeThatIsBlamed() throws IOException {
        script("job.sh", "");
        assertThat(commands(array(new Log(), 500, "sbatch -a 1-10 job.sh", "FAILED", Set.of(2, 5, 7)), "500"))
                .isEqualTo("--array=2,5,7 --exclude=n13 job.sh");
    }

    @Test
    void aLongListOfTasksIsWholeOnAPageAndUnderExpand() {
        Log log = new Log();
        IntStream.rangeClosed(1, 100)
                .forEach(task -> log.job(aJob().id("9_" + task).state(task % 2 == 1 ? "CANCELLED" : "COMPLETED")));
        String all = IntStream.iterate(1, task -> task < 100, task -> task + 2)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(","));
        assertThat(log.text("job", "9", "--format", "html").printed())
                .contains("CANCELLED: tasks " + all)
                .doesNotContain(",...");
        assertThat(log.text("job", "9", "--expand").printed())
                .contains("--array=" + all)
                .doesNotContain(",...");
    }
}
