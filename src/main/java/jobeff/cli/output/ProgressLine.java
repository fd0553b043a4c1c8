package jobeff.cli.output;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import jobeff.report.Human;
import jobeff.report.Screen;
import jobeff.source.Progress;
import org.apache.commons.io.input.ProxyInputStream;

/** A line on the terminal that appears once a read has taken a second, and is wiped when it ends. */
public final class ProgressLine implements Progress {
    private static final String WIPE = "\r\u001b[K";

    private final PrintStream terminal;

    public ProgressLine(PrintStream terminal) {
        this.terminal = terminal;
    }

    private String reached = "";

    @Override
    public InputStream watch(String name, InputStream stream) {
        return new Watched(
                Screen.cut(Human.printable(name), 40) + (reached.isEmpty() ? "" : " (" + reached + ")"), stream);
    }

    @Override
    public void reached(String text) {
        terminal.print((reached.isEmpty() ? "" : WIPE) + (text.isEmpty() ? "" : "jobeff: " + text));
        reached = text;
    }

    private final class Watched extends ProxyInputStream {
        private final AtomicLong bytes = new AtomicLong();
        private final java.util.Timer timer = new java.util.Timer("progress", true);
        private boolean shown;
        private boolean closed;

        Watched(String name, InputStream stream) {
            super(stream);
            timer.schedule(
                    new java.util.TimerTask() {
                        @Override
                        public void run() {
                            show(
                                    bytes.get() == 0
                                            ? "waiting for " + name
                                            : "reading " + name + ": " + Human.bytes(bytes.get()));
                        }
                    },
                    1000,
                    250);
        }

        private synchronized void show(String text) {
            if (!closed) {
                terminal.print(WIPE + "jobeff: " + text);
                shown = true;
            }
        }

        @Override
        protected void afterRead(int count) {
            bytes.addAndGet(Math.max(0, count));
        }

        @Override
        public synchronized void close() throws IOException {
            timer.cancel();
            terminal.print(shown ? WIPE : "");
            closed = true;
            super.close();
        }
    }
}
