package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import jobeff.cli.command.CommandName;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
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
}
