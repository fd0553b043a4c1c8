package jobeff.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/**
 * A command's standard output, which ends when the command does or has been silent for too long. It never blocks on a pipe,
 * since a child that the command leaves behind can hold one open. Standard error is taken in passing.
 */
final class ProcessOutput extends BlockwiseStream {
    private static final int KEPT_LINES = 20;
    private static final int LONGEST_LINE = 1000;
    private static final long LONGEST_PAUSE_NANOS = 5_000_000;

    private final Process process;
    private final Duration patience;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final List<String> errors = new ArrayList<>();
    private final Deque<String> others = new ArrayDeque<>();
    private boolean timedOut;

    ProcessOutput(Process process, Duration patience) {
        this.process = process;
        this.patience = patience;
    }

    boolean timedOut() {
        return timedOut;
    }

    /** The first lines that report an error or, where there are none, the last of the others. */
    List<String> complaints() throws IOException {
        takeErrors();
        endLine();
        return errors.isEmpty() ? List.copyOf(others) : errors;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        InputStream output = process.getInputStream();
        long began = System.nanoTime();
        while (!timedOut) {
            boolean alive = process.isAlive();
            int ready = output.available();
            if (ready > 0) {
                return output.read(buffer, offset, Math.min(length, ready));
            } else if (!alive) {
                break;
            }
            long waited = System.nanoTime() - began;
            timedOut = waited / 1_000_000 > patience.toMillis();
            if (!takeErrors()) {
                java.util.concurrent.locks.LockSupport.parkNanos(Math.min(LONGEST_PAUSE_NANOS, waited / 8));
            }
        }
        return -1;
    }

    private boolean takeErrors() throws IOException {
        byte[] bytes =
                process.getErrorStream().readNBytes(process.getErrorStream().available());
        for (byte next : bytes) {
            if (next == '\n') {
                endLine();
            } else if (line.size() < LONGEST_LINE) {
                line.write(next);
            }
        }
        return bytes.length > 0;
    }

    private void endLine() {
        String text = line.toString(UTF_8).strip();
        String lower = text.toLowerCase(Locale.ROOT);
        line.reset();
        if ((lower.contains("error") || lower.contains("fatal")) && errors.size() < KEPT_LINES) {
            errors.add(text);
        } else if (!text.isEmpty() && others.add(text) && others.size() > 2) {
            others.remove();
        }
    }
}
