package jobeff.source;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.model.Warning;
import jobeff.model.WarningCode;
import org.jspecify.annotations.Nullable;

/** Collects warnings. Of each kind it keeps the first few, and counts the rest. For one thread. */
public final class Diagnostics {
    private static final int SHOWN = 5;
    private static final int QUOTED = 60;

    private final Map<WarningCode, Repeats> kinds = new LinkedHashMap<>();
    private final Set<String> said = new HashSet<>();

    private record Message(@Nullable String file, long line, String text) {
        String message() {
            return file == null ? text : file + (line > 0 ? ":" + line : "") + ": " + text;
        }
    }

    private static final class Repeats {
        private final List<Message> items = new ArrayList<>();
        private long count;
    }

    /** A value as a message shows it. */
    public static String quote(String value) {
        return "'" + (value.length() > QUOTED ? value.substring(0, QUOTED) + "..." : value) + "'";
    }

    /** The same words are said once. */
    public void warn(WarningCode code, String text) {
        if (said.add(text)) {
            add(code, new Message(null, 0, text));
        }
    }

    public void warn(WarningCode code, String file, long line, String text) {
        add(code, new Message(file, line, text));
    }

    public void skip(String file, long line, String why) {
        warn(WarningCode.SKIPPED_RECORD, file, line, "record skipped: " + why);
    }

    private void add(WarningCode code, Message item) {
        Repeats kind = kinds.computeIfAbsent(code, key -> new Repeats());
        kind.count++;
        if (kind.items.size() < SHOWN) {
            kind.items.add(item);
        }
    }

    /** Takes over the warnings of a piece of input that began after {@code lines} lines. */
    public void absorb(Diagnostics piece, long lines) {
        piece.kinds.forEach((code, kind) -> {
            for (Message item : kind.items) {
                if (item.file != null || said.add(item.text)) {
                    add(code, new Message(item.file, item.line > 0 ? item.line + lines : 0, item.text));
                }
            }
            kinds.computeIfAbsent(code, key -> new Repeats()).count += kind.count - kind.items.size();
        });
    }

    public long skipped() {
        Repeats kind = kinds.get(WarningCode.SKIPPED_RECORD);
        return kind == null ? 0 : kind.count;
    }

    /** Why the first record was skipped. */
    public String firstSkipped() {
        return requireNonNull(kinds.get(WarningCode.SKIPPED_RECORD))
                .items
                .get(0)
                .message();
    }

    public List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>();
        kinds.forEach((code, kind) -> {
            kind.items.forEach(item -> warnings.add(new Warning(code, item.message())));
            if (kind.count > kind.items.size()) {
                warnings.add(new Warning(
                        code, "and " + (kind.count - kind.items.size()) + " more of this kind (" + code.key() + ")"));
            }
        });
        return warnings;
    }
}
