package jobeff.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import jobeff.cli.Application;
import jobeff.cli.Main;
import jobeff.cli.process.Environment;
import jobeff.cli.process.Terminal;

/** Runs the everyday commands once, so that the build can list the classes that the launcher should archive. */
final class Training {
    private static final String SACCT = """
            JobID|JobName|User|Cluster|State|ExitCode|Submit|Start|End|Elapsed|Timelimit|NCPUS|NTasks|ReqMem|MaxRSS|TotalCPU|AllocTRES|TRESUsageInTot
            1|a_1|u|c|COMPLETED|0:0|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T02:00:00|02:00:00|09:00:00|8||8G||02:00:00|cpu=8,gres/gpu=1,mem=8G,node=1|
            1.batch|batch||c|COMPLETED|0:0|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T02:00:00|02:00:00||8|1||1G|02:00:00||cpu=02:00:00,mem=1G
            1.0|a|b||c|COMPLETED|0:0|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T02:00:00|02:00:00||8|2||1G|00:00:00||cpu=00:00:00,mem=1G
            1.1|a||c|COMPLETED|0:0|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T02:00:00|02:00:00||8|2||1G|00:00:00||cpu=00:00:00,mem=1G
            2_[1-5]|b|u|c|PENDING|0:0|2026-01-01T00:00:00|Unknown|Unknown|00:00:00|09:00:00|0||8G||00:00:00||
            3|a_2|u|c|REQUEUED|0:0|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T02:00:00|02:00:00|09:00:00|8||8G||02:00:00||
            3|a_2|u|c|FAILED|1:0|2026-01-02T00:00:00|2026-01-02T00:00:00|2026-01-02T02:00:00|02:00:00|09:00:00|8||8G||02:00:00||
            """;
    /** With what a live answer has besides: hosts, a resized job, a name of two lines, and a job to run again. */
    private static final String RICH = """
        JobID|State|Submit|Start|End|Elapsed|Timelimit|NNodes|NCPUS|NTasks|ReqMem|MaxRSS|TotalCPU|NodeList|WorkDir|SubmitLine|Account|JobName
        1|OUT_OF_MEMORY|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T02:00:00|02:00:00|09:00:00|2|8||8G||02:00:00|n[1-2]|/|sbatch --mem 4G a||a
        b
        1.batch|COMPLETED|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T02:00:00|02:00:00||1|4|1||1G|01:00:00|n1||||batch
        1.0|COMPLETED|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T02:00:00|02:00:00||1|4|1||1G|01:00:00|n2||||a
        2|RESIZING|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T01:00:00|01:00:00|09:00:00|2|8||8G||00:00:00|n[1-2]|/|||a
        2|COMPLETED|2026-01-01T01:00:00|2026-01-01T01:00:00|2026-01-01T02:00:00|01:00:00|09:00:00|1|4||4G||01:00:00|n1|/|||a
        2.batch|COMPLETED|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T02:00:00|02:00:00||1|4|1||1G|01:00:00|n1||||batch
        """.replace('|', '\u001f');

    private static final String JSON =
            "{\"jobs\":[{\"job_id\":1,\"state\":{\"current\":\"COMPLETED\"},\"time\":{\"elapsed\":1},\"steps\":[{\"time\":{}}]}]}";
    private static final String AD = "[{\"ClusterId\":1,\"JobStatus\":4,\"RemoteWallClockTime\":1.0}]";

    private Training() {}

    static void run() throws IOException {
        Main.configure();
        Path directory = Files.createTempDirectory("jobeff-training");
        try {
            Path file = Files.writeString(directory.resolve("sacct.txt"), SACCT);
            Path standIn = Files.writeString(directory.resolve("sacct"), "#!/bin/sh\nexec /bin/cat \"$0.txt\"\n");
            standIn.toFile().setExecutable(true);
            for (String command : List.of(
                    "job 1",
                    "job 2",
                    "report",
                    "report --format csv",
                    "report --format json",
                    "waste",
                    "summary",
                    "advise",
                    "queue")) {
                run(command + " --custom-logs " + file, "", directory);
                run(command + " --demo", "", directory);
            }
            String history = " --history " + directory.resolve("history");
            for (String command : List.of(
                    "sync --custom-logs " + file,
                    "waste",
                    "waste --format json",
                    "summary",
                    "usage",
                    "report -u u",
                    "job 1")) {
                run(command + history, "", directory);
            }
            run("report -a --since 2026-01-01", "", directory);
            run("job 1", "", directory);
            run(
                    "report --custom-logs -",
                    SACCT + SACCT.substring(SACCT.indexOf('\n') + 1).repeat(2000),
                    directory);
            run("job 1 2 --custom-logs -", RICH, directory);
            run("report --custom-logs -", JSON, directory);
            run("report --custom-logs -", AD, directory);
            run("report --help", "", directory);
        } finally {
            org.apache.commons.io.file.PathUtils.deleteDirectory(directory);
        }
    }

    private static void run(String command, String input, Path directory) {
        OutputStream nowhere = OutputStream.nullOutputStream();
        new Application(new Environment(
                        Map.of("PATH", directory.toString(), "HOME", directory.toString()),
                        "u",
                        Clock.system(ZoneId.systemDefault()),
                        new ByteArrayInputStream(input.getBytes(UTF_8)),
                        nowhere,
                        new PrintStream(nowhere, true, UTF_8),
                        new Terminal(true, true, 80),
                        2))
                .run(command.split(" ", -1));
    }
}
