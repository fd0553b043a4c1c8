package jobeff.browse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import jobeff.browse.Keystroke.KeyName;
import jobeff.model.Failure;
import org.jline.keymap.BindingReader;
import org.jline.keymap.KeyMap;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.impl.PosixSysTerminal;
import org.jline.terminal.impl.exec.ExecPty;
import org.jline.terminal.impl.exec.ExecTerminalProvider;
import org.jline.utils.Display;
import org.jline.utils.InfoCmp.Capability;
import org.jline.utils.NonBlockingReader;
import org.jline.utils.Signals;

/** Shows a browser on the user's terminal, and gives the terminal back as it was, however the process stops. */
public final class FullScreen {
    /** How often the screen looks whether slow work has ended, or the window has changed. */
    private static final long LOOK_MILLIS = 40;

    /** How long an escape waits to become the start of another key. */
    private static final long ESCAPE_MILLIS = 30;

    private final Terminal terminal;
    private final Attributes usual;
    private final Display display;
    private Size size = new Size(80, 24);
    private boolean entered;
    private boolean closed;

    /** Whether a key or slow work may have changed the screen since it was drawn. */
    private boolean stale;

    private List<String> drawn = List.of();

    /** Keys come from /dev/tty, since standard input may hold the jobs. Driving it with stty needs no native library. */
    public FullScreen(String type) throws IOException {
        // JLine would otherwise poll in tenths of a second, which delays Esc.
        System.setProperty(TerminalBuilder.PROP_NON_BLOCKING_READS, "false");
        terminal = new PosixSysTerminal(
                "jobeff",
                type,
                new ExecPty(new ExecTerminalProvider(), null, "/dev/tty") {},
                UTF_8,
                false,
                Terminal.SignalHandler.SIG_DFL);
        usual = terminal.getAttributes();
        display = new Display(terminal, true);
    }

    /** Returns when the user quits, or the terminal is gone. */
    public void show(Browsed browsed) {
        Browser browser = new Browser(browsed, this::copy);
        BindingReader reader = new BindingReader(terminal.reader());
        KeyMap<KeyName> keys = keys();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        Signals.register("WINCH", this::resize);
        Signals.register("TSTP", this::suspend);
        try {
            enter();
            while (true) {
                draw(browser);
                if (reader.peekCharacter(LOOK_MILLIS) != NonBlockingReader.READ_EXPIRED) {
                    stale = true;
                    KeyName key = reader.readBinding(keys);
                    if (key == null
                            || !browser.press(new Keystroke(key, key == KeyName.TEXT ? reader.getLastBinding() : ""))) {
                        return;
                    }
                }
            }
        } catch (IOError gone) {
            throw Failure.of("the terminal is gone");
        } finally {
            close();
        }
    }

    private static KeyMap<KeyName> keys() {
        KeyMap<KeyName> keys = new KeyMap<>();
        keys.setAmbiguousTimeout(ESCAPE_MILLIS);
        keys.setUnicode(KeyName.TEXT);
        keys.setNomatch(KeyName.OTHER);
        keys.bind(KeyName.TEXT, KeyMap.range(" -~"));
        // Function keys and arrows with a modifier would otherwise read as Esc and some letters.
        for (int number = 1; number <= 24; number++) {
            keys.bind(KeyName.OTHER, "\u001b[" + number + "~");
        }
        for (char last : "ABCDFHPQRS".toCharArray()) {
            keys.bind(KeyName.OTHER, "\u001bO" + last);
            IntStream.rangeClosed(2, 8).forEach(modifier -> keys.bind(KeyName.OTHER, "\u001b[1;" + modifier + last));
        }
        keys.bind(KeyName.UP, "\u001b[A", "\u001bOA");
        keys.bind(KeyName.DOWN, "\u001b[B", "\u001bOB");
        keys.bind(KeyName.RIGHT, "\u001b[C", "\u001bOC");
        keys.bind(KeyName.LEFT, "\u001b[D", "\u001bOD");

        keys.bind(KeyName.HOME, "\u001b[H", "\u001bOH", "\u001b[1~", "\u001b[7~");
        keys.bind(KeyName.END, "\u001b[F", "\u001bOF", "\u001b[4~", "\u001b[8~");
        keys.bind(KeyName.PAGE_UP, "\u001b[5~");
        keys.bind(KeyName.PAGE_DOWN, "\u001b[6~");
        keys.bind(KeyName.BACK_TAB, "\u001b[Z");
        keys.bind(KeyName.ESCAPE, "\u001b");
        keys.bind(KeyName.ENTER, "\r", "\n");
        keys.bind(KeyName.TAB, "\t");
        keys.bind(KeyName.BACKSPACE, "\u007f", "\b");
        return keys;
    }

    private synchronized void draw(Browser browser) {
        if (!stale && !drawn.isEmpty()) {
            return;
        }
        boolean wasWorking = browser.working();
        List<String> lines = browser.screen(size.getColumns(), size.getRows());
        // Work may end while the screen is made, so it is final only if it comes out the same with none under way.
        stale = wasWorking || !lines.equals(drawn);
        if (entered && !lines.equals(drawn)) {
            drawn = lines;
            display.updateAnsi(lines, size.cursorPos(size.getRows() - 1, 0));
            terminal.flush();
        }
    }

    private synchronized void copy(String text) {
        terminal.writer().print("\u001b]52;c;" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "\u0007");
        terminal.flush();
    }

    private synchronized void enter() {
        if (closed) {
            return;
        }
        Attributes raw = new Attributes(usual);
        raw.setLocalFlags(
                EnumSet.of(Attributes.LocalFlag.ICANON, Attributes.LocalFlag.ECHO, Attributes.LocalFlag.IEXTEN), false);
        raw.setControlChar(Attributes.ControlChar.VMIN, 1);
        raw.setControlChar(Attributes.ControlChar.VTIME, 0);
        // Java answers this key with a dump of its threads.
        raw.setControlChar(Attributes.ControlChar.VQUIT, 0);
        entered = true;
        terminal.setAttributes(raw);
        terminal.puts(Capability.enter_ca_mode);
        terminal.puts(Capability.cursor_invisible);
        resize();
    }

    private synchronized void resize() {
        if (entered) {
            Size measured = terminal.getSize();
            size = measured.getColumns() > 0 && measured.getRows() > 0 ? measured : size;
            display.resize(size.getRows(), size.getColumns());
            display.clear();
            drawn = List.of();
        }
    }

    private synchronized void leave() {
        if (entered) {
            entered = false;
            // A terminal with no second screen puts the prompt where the hints are.
            terminal.puts(Capability.clr_eol);
            terminal.puts(Capability.cursor_normal);
            terminal.puts(Capability.exit_ca_mode);
            terminal.flush();
            terminal.setAttributes(usual);
        }
    }

    /** Java cannot signal itself, so a shell does it. The call returns when the process is continued. */
    private synchronized void suspend() {
        leave();
        Signals.registerDefault("TSTP");
        try {
            new ProcessBuilder("/bin/sh", "-c", "kill -TSTP $PPID")
                    .start()
                    .onExit()
                    .join();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        } finally {
            Signals.register("TSTP", this::suspend);
            enter();
        }
    }

    private synchronized void close() {
        closed = true;
        try {
            leave();
        } catch (IOError gone) {
            // After a hang-up there is no terminal to restore.
        }
    }
}
