package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import jobeff.cli.Jobeff;
import jobeff.cli.Reply;

/** Runs programs, the real launcher among them, with some variables added to the test's own. */
record Shell(Map<String, String> variables) {
    static final Path PROJECT = Path.of("").toAbsolutePath();
    static final String LAUNCHER = PROJECT.resolve("bin/jobeff").toString();
    static final Shell PLAIN = new Shell(Map.of(
            "XDG_CACHE_HOME",
            PROJECT.resolve("target/cache").toString(),
            "JOBEFF_CONFIG",
            "/dev/null",
            "COLUMNS",
            "0"));

    Shell with(String name, Object value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(name, value.toString());
        return new Shell(more);
    }

    Shell onPath(Path directory) {
        return with("PATH", directory + ":" + System.getenv("PATH"));
    }

    ProcessBuilder builder(String... command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectInput(new File("/dev/null"));
        builder.environment().putAll(variables);
        return builder;
    }

    Reply run(String... command) {
        try {
            Path out = Files.createTempFile("jobeff", ".out");
            Path err = Files.createTempFile("jobeff", ".err");
            Process process = builder(command)
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                assertThat(process.waitFor(15, TimeUnit.MINUTES))
                        .as("%s ends", List.of(command))
                        .isTrue();
                return new Reply(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException | InterruptedException fault) {
            throw new IllegalStateException(fault);
        }
    }

    /** The output of a command that must succeed. */
    String output(String... command) {
        Reply answer = run(command);
        assertThat(answer.status())
                .as("%s: %s%s", List.of(command), answer.out(), answer.err())
                .isZero();
        return answer.out();
    }

    Reply jobeff(String... arguments) {
        return run(Jobeff.with(new String[] {LAUNCHER}, arguments));
    }

    Reply json(String... arguments) {
        return jobeff(Jobeff.with(arguments, "--format", "json"));
    }

    /** Unpacks the largest tarball that the build made, which has its own Java if any does, for use inside a lab. */
    static void install(Path directory) {
        PLAIN.output(
                "bash",
                "-c",
                "mkdir \"$0\" && tar -xzf $(ls -S target/jobeff-*.tar.gz | head -n 1) -C \"$0\" --strip-components=1",
                directory.toString());
    }

    /** Waits for something that must come to pass. */
    static void await(String what, Callable<Boolean> condition) throws Exception {
        for (int tries = 0; !condition.call(); tries++) {
            assertThat(tries).as(what).isLessThan(360);
            Thread.sleep(500);
        }
    }
}
