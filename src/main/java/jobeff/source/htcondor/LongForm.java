package jobeff.source.htcondor;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.regex.Pattern;
import jobeff.source.Input;
import org.jspecify.annotations.Nullable;

/** Ads as {@code Name = value} lines, ended by an empty line or, in a raw history file, by a banner of stars. */
final class LongForm {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(?:\\.\\d*)?(?:[eE][-+]?\\d+)?");

    private LongForm() {}

    /** Takes the attributes of one ad after another. */
    interface Listener {
        void attribute(String name, String value);

        /** {@code closed} is false for a last ad that nothing follows. */
        void end(long firstLine, boolean closed);
    }

    static void read(Input input, Listener listener) throws IOException {
        input.nextRecord();
        BufferedReader lines = input.text();
        long number = 0;
        long first = 0;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            number++;
            int equals = line.indexOf('=');
            if (line.isBlank() || line.startsWith("***") || line.startsWith("--")) {
                if (first > 0) {
                    listener.end(first, true);
                }
                first = 0;
                input.nextRecord();
            } else if (equals > 0) {
                first = first > 0 ? first : number;
                listener.attribute(
                        line.substring(0, equals).strip(),
                        line.substring(equals + 1).strip());
            }
        }
        if (first > 0) {
            listener.end(first, false);
        }
    }

    /** A Double, String or Boolean; null for anything else. Only quotes are escaped, and backslashes are not. */
    static @Nullable Object literal(String value) {
        if (value.length() > 1 && value.startsWith("\"") && value.endsWith("\"")) {
            String inner = value.substring(1, value.length() - 1);
            return inner.replace("\\\"", "").contains("\"") ? null : inner.replace("\\\"", "\"");
        }
        if (value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")) {
            return Boolean.valueOf(value);
        }
        return NUMBER.matcher(value).matches() ? Double.valueOf(value) : null;
    }
}
