package jobeff.source;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;

/** A stream that raises an alarm when a read has waited too long. Time spent on what was read does not count. */
final class Watchdog extends FilterInputStream {
    private static final long IDLE = Long.MAX_VALUE;

    private final Duration patience;
    private final Thread thread;
    private volatile long deadline = IDLE;
    private volatile boolean fired;

    Watchdog(InputStream stream, Duration patience, Runnable alarm) {
        super(stream);
        this.patience = patience;
        thread = new Thread(() -> watch(alarm), "watchdog");
        thread.setDaemon(true);
        thread.start();
    }

    private void watch(Runnable alarm) {
        try {
            while (System.currentTimeMillis() < deadline) {
                Thread.sleep(200);
            }
            fired = true;
            alarm.run();
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    boolean fired() {
        return fired;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        deadline = System.currentTimeMillis() + patience.toMillis();
        try {
            return super.read(buffer, offset, length);
        } finally {
            deadline = IDLE;
        }
    }

    @Override
    public void close() throws IOException {
        thread.interrupt();
        super.close();
    }
}
