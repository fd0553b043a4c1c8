package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import jobeff.cli.command.CommandName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** picocli warns on the process's own standard error, so these tests run alone. */
@Isolated
class HelpTest {
    @ParameterizedTest
    @EnumSource(CommandName.class)
    void everyHelpIsSilentOnStandardError(CommandName command) {
        PrintStream original = System.err;
        ByteArrayOutputStream warnings = new ByteArrayOutputStream();
        System.setErr(new PrintStream(warnings, true, UTF_8));
        try {
            for (String[] arguments :
                    List.of(new String[] {command.word(), "--help"}, new String[] {"help", command.word()})) {
                Reply help = new Jobeff().run(arguments);
                assertThat(help.out()).contains("Usage:");
                assertThat(help.err()).isEmpty();
            }
            new Jobeff().run(command.word(), "--help-all");
        } finally {
            System.setErr(original);
        }
        assertThat(warnings.toString(UTF_8)).isEmpty();
    }

    @Test
    void theOverviewFitsAScreenAndNamesEveryCommand() {
        String overview = new Jobeff().run("--help").out();

        assertThat(overview).contains(CommandName.words());
        assertThat(overview.lines()).hasSizeLessThan(24).allMatch(line -> line.length() <= 80);
    }

    @ParameterizedTest
    @CsvSource({
        "sync, --history, --state",
        "queue, --partition, --days",
        "job, --watch, --period",
        "last, --name, --sort",
        "export, --jobs, --timezone",
        "waste, --top, --prefix",
        "notify, --config, --columns"
    })
    void aHelpListsWhatMattersForItsCommandAndHelpAllHasTheRest(String command, String listed, String omitted) {
        String options = new Jobeff().run(command, "--help").out().split("Examples:", -1)[0];

        assertThat(options).contains(" " + listed + " ").doesNotContain(omitted);
        assertThat(new Jobeff().run(command, "--help-all").out()).contains(listed, omitted);
    }
}
