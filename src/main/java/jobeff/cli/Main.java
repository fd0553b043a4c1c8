package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.time.ZoneId;
import jobeff.cli.process.Environment;
import jobeff.cli.process.Terminal;

/** Where the process starts. */
public final class Main {
    /** Login nodes are shared. */
    private static final int MOST_THREADS = 4;

    private Main() {}

    /** Sets up the libraries, and returns the number of threads to use. */
    public static int configure() {
        // picocli would load a converter for each of these types, which no option has.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        int threads = Math.max(
                1,
                Integer.getInteger(
                        "jobeff.threads",
                        Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors())));
        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", Integer.toString(threads - 1));
        return threads;
    }

    public static void main(String[] arguments) {
        int threads = configure();
        // Java 17 cannot tell which stream is a terminal, or how wide, so the launcher does.
        Terminal terminal = new Terminal(
                Boolean.getBoolean("jobeff.stdout.terminal"),
                Boolean.getBoolean("jobeff.stderr.terminal"),
                Integer.getInteger("jobeff.columns", 0));
        String login = System.getProperty("user.name");
        Environment environment = new Environment(
                System.getenv(),
                login.equals("?") ? System.getenv().getOrDefault("USER", login) : login,
                Clock.system(ZoneId.systemDefault()),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                terminal,
                threads);
        System.exit(new Application(environment).run(arguments));
    }
}
