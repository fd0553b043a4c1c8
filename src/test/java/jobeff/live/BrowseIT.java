package jobeff.live;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import jobeff.cli.Jobeff;
import jobeff.cli.Log;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real browser, in a shell inside tmux. */
@Tag("live")
class BrowseIT {
    @TempDir
    Path directory;

    private String tmux(String... arguments) {
        return Shell.PLAIN
                .with("LC_ALL", "C.UTF-8")
                .output(Jobeff.with(
                        new String[] {"tmux", "-u", "-f", directory + "/settings", "-S", directory + "/socket"},
                        arguments));
    }

    private String screen() {
        return tmux("capture-pane", "-p");
    }

    private void expect(String text, String... keys) throws Exception {
        tmux(Jobeff.with(new String[] {"send-keys"}, keys));
        Shell.await("the screen shows " + text, () -> screen().contains(text));
    }

    @BeforeEach
    void startAShell() throws Exception {
        Files.writeString(directory.resolve("settings"), "set -g set-clipboard on\nset -g status off\n");
        // Unlike bash, this shell does not repair a terminal that a program has left raw.
        tmux(
                "new-session",
                "-d",
                "-x",
                "80",
                "-y",
                "24",
                "-c",
                directory.toString(),
                "env -u COLUMNS PS1='ready> ' dash -i");
        expect("saved 0", "stty -g >before; echo saved $?", "Enter");
    }

    @AfterEach
    void stopTmux() {
        tmux("kill-server");
    }

    private void browse() throws Exception {
        expect("1 of 5 users", "sh -c 'echo $$ >pid; exec " + Shell.LAUNCHER + " browse --demo'", "Enter");
    }

    private void isRestored(int status) throws Exception {
        Shell.await(
                "the shell is back",
                () -> tmux("display", "-p", "#{alternate_on}#{cursor_flag}").equals("01\n")
                        && screen().strip().endsWith("ready>"));
        expect("status " + status + " differs 0", "s=$?; stty -g | cmp - before; echo status $s differs $?", "Enter");
    }

    @Test
    void keysLeadToACardAndBackCopyFollowAResizeAndQuit() throws Exception {
        browse();
        expect("#SBATCH --cpus-per-task=1", "/", "alice", "Enter", "Enter", "Enter", "F5", "C-Right");
        expect("Copied", "c");
        assertThat(tmux("show-buffer")).startsWith("#SBATCH --cpus-per-task=1\n#SBATCH --mem=");
        expect("The job completed after ", "Down", "Enter");
        expect("2 of 6 runs", "Escape");
        assertThat(screen()).doesNotContain(" | ");
        tmux("resize-window", "-x", "170", "-y", "40");
        Shell.await(
                "the screen is filled",
                () -> screen().contains(" | ") && screen().strip().lines().count() == 40);
        tmux("send-keys", "q");
        isRestored(0);
    }

    @Test
    void theTerminalIsRestoredAfterAnInterruptAndAfterASignal() throws Exception {
        browse();
        tmux("send-keys", "C-c");
        isRestored(130);
        browse();
        Shell.PLAIN.output("kill", Files.readString(directory.resolve("pid")).strip());
        isRestored(143);
    }

    @Test
    void itSuspendsAndComesBackToTheSamePlace() throws Exception {
        browse();
        expect("2 of 5 users", "Down");
        for (int time = 0; time < 2; time++) {
            tmux("send-keys", "C-z");
            isRestored(148);
            expect("2 of 5 users", "clear; fg", "Enter");
        }
        tmux("send-keys", "q");
        isRestored(0);
    }

    @Test
    void jobsCanComeThroughAPipeWhileKeysComeFromTheTerminal() throws Exception {
        Files.writeString(
                directory.resolve("jobs"), new Log().job(aJob().name("漢字")).toString());
        expect("1 of 1 workload", "cat jobs | " + Shell.LAUNCHER + " browse --custom-logs -", "Enter");
        // Progress would first show after a second, and must have ended with the reading.
        Thread.sleep(2000);
        assertThat(screen()).doesNotContain("reading standard input");
        expect("Job 100: 漢字", "/", "字", "Enter", "Enter", "Enter");
    }
}
