package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.cli.Jobeff;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Jobs from varied sbatch lines run out of memory, and each command that jobeff gives is run. Every job writes down what it got. */
@Tag("live")
@ExtendWith(SharedSlurm.class)
class SameSlurmJobIT {
    /** These must get a command. */
    private static final List<String> PLAIN = """
            job.sh
            ./job.sh in.txt
            "$PWD/job.sh" in.txt out.txt
            job.sh --mem 4 -t 8 --verbose
            job.sh in.fa --wrap 60
            -t5 -c2 -pcpu job.sh in.txt
            -t 5 -n 2 -N 1 -A biology -q normal job.sh -
            --time=0:07:00 --cpus-per-task=3 --mem=50M job.sh -x
            --mem-per-cpu=20M -c 2 bare.sh
            --mem 40M -N 2 bare.sh
            -J fit job.sh fit
            -J 'my fit' job.sh in.txt
            --job-name='a -b c' job.sh
            --comment='use -t 5' job.sh
            -o 'my log.txt' -e err-%j.txt job.sh
            --export=ALL,SAMPLE=mouse job.sh
            --no-requeue --nice=5 --mail-type=END job.sh
            --time-min=9 --time=9 job.sh
            -st6 -- job.sh a
            -p gpu --gres=gpu:t4:1 job.sh
            -x n2 --signal=B:USR1@30 -t 10 job.sh
            -a 3 job.sh in.txt
            'my job.sh' in.txt
            sub/inner.sh in.txt
            -D sub sub/inner.sh
            -D "$PWD/sub" job.sh in.txt
            job.sh '$(id)' 'a;b' '*' "it's"
            --depend=afterany:$EARLIER job.sh
            -J lone -d singleton job.sh
            waits.sh
            per-cpu.sh in.txt
            --wrap=./probe
            --mem=40M --wrap './probe in.txt'
            --mem=40M -c 2 -t 5 --wrap './probe "a b" && echo done'
            --mem=40M --wrap='./probe sim.py --nodes 500'
            --mem=40M -t 20 --wrap='./probe mem ref.fa -t 8'
            --wrap ./probe -J late --mem 40M -c 2
            --mem=40M --wrap=./probe -o wrap-%j.log
            --mem=40M -c 2 --wrap './probe -n 2'
            --mem=40M --wrap 'srun -o step-%j.out ./probe'
            --begin=now -koff job.sh
            "$PWD/moves.sh" in.txt
            -p gpu --mem=40M --wrap=./probe --gpus-per-node=1
            """.lines().toList();

    /** Slurm's record of these fits another line too, so they may go without. */
    private static final List<String> DOUBTFUL = """
            one.sh 'my input.txt'
            job.sh 'my input.txt'
            job.sh '' b
            job.sh 'a  b'
            --export='ALL,SAMPLE=a b' job.sh
            --mem=40M --wrap='./probe in.txt -o sorted.txt'
            --mem=40M --wrap='./probe in.txt' -o wrap.log
            --mem=40M --wrap='./probe in.txt -n 1'
            --mem=40M -c 2 --wrap='./probe -c 2'
            --mem=40M --wrap='./probe -p cpu'
            --mem=40M --wrap='./probe -A biology'
            --mem=40M --wrap='./probe -o out-%j.txt'
            --mem=40M --wrap='./probe --verbose'
            --mem=40M --wrap=./probe --no-requeue
            --wrap='./probe -v' --mem=40M
            --wrap=./probe --no-requeue --mem=40M
            --wrap='./probe in.txt' --mem=40M -t 0:05:00
            """.lines().toList();

    private static final Pattern KEPT = Pattern.compile(
            "(?m)^(?:argument|directory|sample)=.*|(?<=\\s)(?:JobName|Comment|WorkDir|Std(?:Out|Err|In))=.*"
                    + "|(?<=\\s)(?:ArrayTaskId|Nice|Account|QOS|Requeue|TimeLimit|TimeMin|Partition|(?:Req|Exc)NodeList"
                    + "|Num(?:Nodes|CPUs|Tasks)|CPUs/Task|TresPer\\w+|MailType|OverSubscribe)=\\S*");

    @Test
    void eachCommandSubmitsTheSameJobWithMoreMemory(SlurmLab lab) throws Exception {
        Path work = lab.directory().resolve("home/carol/same");
        writeScripts(lab, work);
        List<String> lines = Stream.concat(PLAIN.stream(), DOUBTFUL.stream()).toList();
        List<String> first = submit(
                lab, lines.stream().map(line -> "cd ~/same && sbatch " + line).toList());

        Map<String, String> commands = new LinkedHashMap<>();
        lab.inside("carol", Jobeff.with(new String[] {"job"}, first.toArray(String[]::new)))
                .section("next_steps")
                .forEach(step -> commands.put(
                        step.path("job_id").asText().split("_", -1)[0],
                        step.path("command").asText()));
        // A dependency that is left in place could now never be met, since the earlier job succeeded.
        Files.writeString(
                work.resolve("waits.sh"),
                Files.readString(work.resolve("waits.sh")).replace("afterok", "afternotok"));
        Files.createFile(work.resolve("mended"));
        List<String> given = List.copyOf(commands.keySet());
        // Without a cd, the card says to run the command where the job was submitted.
        List<String> again = submit(
                lab,
                commands.values().stream()
                        .map(command -> command.startsWith("cd ") ? command : "cd ~/same && " + command)
                        .toList());

        SoftAssertions softly = new SoftAssertions();
        for (int at = 0; at < lines.size(); at++) {
            String id = first.get(at);
            String what = lines.get(at) + " -> " + commands.get(id);
            if (!commands.containsKey(id)) {
                softly.assertThat(DOUBTFUL).as(what).contains(lines.get(at));
                continue;
            }
            String rerun = again.get(given.indexOf(id));
            softly.assertThat(seen(work, rerun)).as(what).isEqualTo(seen(work, id));
            softly.assertThat(mebibytes(work, rerun)).as(what).isGreaterThan(mebibytes(work, id));
        }
        System.out.println("A command was given for " + commands.size() + " of " + lines.size() + " lines.");
        softly.assertAll();
    }

    private static void writeScripts(SlurmLab lab, Path work) throws IOException {
        lab.run("as", "carol", "mkdir", "-p", "same/sub", "same/seen");
        String earlier = lab.run("as", "carol", "sbatch", "--parsable", "--wrap", "true");
        Files.writeString(work.resolve("earlier"), earlier);
        Files.writeString(work.resolve("probe"), """
                        #!/bin/bash
                        { for word; do echo "argument=$word"; done
                          echo "directory=$PWD"; echo "sample=$SAMPLE"; scontrol show job $SLURM_JOB_ID
                        } >~/same/seen/$SLURM_JOB_ID
                        [ -e ~/same/mended ] || exec load 0 600 1
                        """).toFile().setExecutable(true, false);
        String all = "~/same/probe \"$@\"\n";
        for (String name : List.of("job.sh", "my job.sh", "sub/inner.sh")) {
            Files.writeString(work.resolve(name), "#!/bin/bash\n#SBATCH --mem=40M\n" + all);
        }
        Files.writeString(work.resolve("bare.sh"), "#!/bin/bash\n" + all);
        Files.writeString(work.resolve("moves.sh"), "#!/bin/bash\n#SBATCH --mem=40M -D sub\n" + all);
        Files.writeString(work.resolve("per-cpu.sh"), "#!/bin/bash\n#SBATCH -c 2 --mem-per-cpu 20M\n" + all);
        Files.writeString(work.resolve("one.sh"), "#!/bin/bash\n#SBATCH --mem=40M\n~/same/probe \"$1\"\n");
        Files.writeString(
                work.resolve("waits.sh"), "#!/bin/bash\n#SBATCH --mem=40M -d afterok:" + earlier + "\n" + all);
        Files.createFile(work.resolve("my input.txt"));
    }

    /** Runs all the commands, waits for their jobs, and returns the ids. The lab's SBATCH_OUTPUT would hide a lost -o. */
    private static List<String> submit(SlurmLab lab, List<String> commands) throws Exception {
        synchronized (SharedSlurm.GPU_NODE) {
            return submitAlone(lab, commands);
        }
    }

    private static List<String> submitAlone(SlurmLab lab, List<String> commands) throws Exception {
        StringBuilder script = new StringBuilder("unset SBATCH_OUTPUT; EARLIER=$(cat same/earlier)\n");
        commands.forEach(command -> script.append("echo \"id $( (" + command + ") 2>&1 | tail -n 1)\"\n"));
        List<String> ids = lab.run("as", "carol", "bash", "-c", script.toString())
                .lines()
                .map(line -> line.replace("id Submitted batch job ", ""))
                .toList();
        assertThat(ids).hasSameSizeAs(commands).allMatch(id -> id.matches("\\d+"));
        lab.await(String.join(",", ids), "(?!PENDING|RUNNING).+");
        return ids;
    }

    private static List<String> seen(Path work, String id) throws IOException {
        List<String> facts = KEPT.matcher(Files.readString(work.resolve("seen/" + id)))
                .results()
                .map(fact -> fact.group().replace("-" + id, "-ID"))
                // Slurm 22.05 gives a year to a job without a limit if backfill starts it.
                .map(fact -> fact.replace("365-00:00:00", "UNLIMITED"))
                .toList();
        assertThat(facts).hasSizeGreaterThan(15);
        return facts;
    }

    private static double mebibytes(Path work, String id) throws IOException {
        return Pattern.compile("TRES=\\S*mem=([\\d.]+)([MG])")
                .matcher(Files.readString(work.resolve("seen/" + id)))
                .results()
                .mapToDouble(size ->
                        Double.parseDouble(size.group(1)) * (size.group(2).equals("G") ? 1024 : 1))
                .findFirst()
                .orElseThrow();
    }
}
