package jobeff.live;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import jobeff.cli.Jobeff;
import jobeff.cli.Reply;

/** A real Slurm cluster of the lab. */
record SlurmLab(Path directory, Shell shell) {
    private static final String LAB = "src/test/lab/slurm-lab";

    static SlurmLab start(Path directory, Shell base) {
        Shell shell = base.with("SLURM_LAB_DIR", directory).onPath(directory.resolve("client"));
        shell.output(LAB, "up");
        return new SlurmLab(directory, shell);
    }

    void stop() {
        shell.output(LAB, "down");
    }

    /** Runs a command inside the cluster, where the directory is /srv. */
    String run(String... command) {
        return shell.output(Jobeff.with(new String[] {LAB, "run"}, command)).strip();
    }

    /** The JSON answer of the jobeff that is installed in the shared lab. */
    Reply inside(String user, String... arguments) {
        return shell.run(Jobeff.with(
                new String[] {LAB, "run", "as", user, "/srv/app/bin/jobeff", "--format", "json"}, arguments));
    }

    /** Submits as alice, and returns the job's id. */
    String submit(String... arguments) {
        return run(Jobeff.with(new String[] {"as", "alice", "sbatch", "--parsable"}, arguments));
    }

    void await(String id, String states) throws Exception {
        awaitJob(
                id,
                "is " + states,
                () -> run("sacct", "-nXP", "-j", id, "-o", "State")
                        .lines()
                        .map(state -> state.matches(states))
                        .reduce(Boolean::logicalAnd)
                        .orElse(false));
    }

    /** The lab is deleted when the tests end, so a failure brings what Slurm knows of the job. */
    void awaitJob(String id, String what, Callable<Boolean> condition) throws Exception {
        try {
            Shell.await("job " + id + " " + what, condition);
        } catch (AssertionError late) {
            String known = run("bash", "-c", """
                    sacct -DPn -j "$0" -o JobID,JobName,State,ExitCode,Submit,Start,End
                    grep -w "JobId=$0" /srv/log/slurmctld | tail -n 20
                    grep -i error /srv/log/slurmdbd | tail -n 3 | cut -c -200
                    """, id);
            throw new AssertionError("job " + id + " never " + what + ":\n" + known, late);
        }
    }

    /** For some seconds, slurmdbd can have a job's steps and its end without the rest, and names such a job "allocation". */
    void awaitWholeRecord(String id) throws Exception {
        awaitJob(
                id,
                "has its name",
                () -> !run("sacct", "-nXP", "-j", id, "-o", "JobName").contains("allocation"));
    }

    void awaitEnd(String id) throws Exception {
        awaitJob(
                id,
                "has left the queue",
                () -> !run("squeue", "-h", "-o", "%F").lines().toList().contains(id));
        await(id, "(?!PENDING|RUNNING).+");
        awaitWholeRecord(id);
    }

    JsonNode finished(String id) throws Exception {
        awaitEnd(id);
        return shell.json("job", id).rows().get(0);
    }

    /** The peaks, in bytes, that the job's programs measured of themselves. */
    List<Long> peaks(String id) throws IOException {
        return Files.readAllLines(directory.resolve("truth.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(line -> line[0].equals(id))
                .map(line -> Long.parseLong(line[5]) * 1024)
                .toList();
    }
}
