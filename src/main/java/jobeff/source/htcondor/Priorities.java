package jobeff.source.htcondor;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Failure;
import jobeff.source.Input;
import org.apache.commons.io.input.BOMInputStream;

/** The output of {@code condor_userprio -long}: an ad for each record, or up to 23.9 one ad with numbered attributes. */
final class Priorities {
    private static final Pattern NUMBERED = Pattern.compile("(?i)(Name|Priority)(\\d*)");

    private Priorities() {}

    static Map<String, Double> ofFile(Path file) {
        try (InputStream stream = BOMInputStream.builder().setPath(file).get()) {
            Map<String, Double> priorities = read(new Input(file.toString(), stream));
            if (priorities.isEmpty()) {
                throw Failure.of(file + " holds no priorities; save them with: condor_userprio -allusers -long");
            }
            return priorities;
        } catch (IOException cause) {
            throw Failure.of("cannot read " + file, cause);
        }
    }

    static Map<String, Double> read(Input input) throws IOException {
        Map<String, Double> priorities = new HashMap<>();
        Map<String, String> names = new HashMap<>();
        Map<String, Double> values = new HashMap<>();
        LongForm.read(input, new LongForm.Listener() {
            @Override
            public void attribute(String name, String value) {
                Matcher numbered = NUMBERED.matcher(name);
                Object literal = numbered.matches() ? LongForm.literal(value) : null;
                if (literal instanceof String text) {
                    names.put(numbered.group(2), text);
                } else if (literal instanceof Double number) {
                    values.put(numbered.group(2), number);
                }
            }

            @Override
            public void end(long firstLine, boolean closed) {
                values.forEach((number, value) -> priorities.put(names.getOrDefault(number, ""), value));
                names.clear();
                values.clear();
            }
        });
        return priorities;
    }
}
