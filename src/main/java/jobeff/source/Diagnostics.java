package jobeff.source;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.model.Warning;
import org.jspecify.annotations.Nullable;

/** Collects warnings. Of each kind it keeps the first few, and counts the rest. For one thread. */
public final class Diagnostics {
    private static final int SHOWN = 5;
    private static final int QUOTED = 60;
    private static final String SKIPPED = "skipped-record";

    private final Map<String, Repeats> kinds = new LinkedHashMap<>();
    private final Set<String> said = new HashSet<>();

    private record Message(@Nullable String file, long line, String text) {
        String message() {
            return file == null ? text : file + (line > 0 ? ":" + line : "") + ": " + text;
        }
    }

    private static final class Repeats {
        private final List<Message> items = new ArrayList<>();
        private boolean incomplete;
        private long count;
    }

    /** A value as a message shows it. */
    public static String quote(String value) {
        return "'" + (value.length() > QUOTED ? value.substring(0, QUOTED) + "..." : value) + "'";
    }

    /** Something worth knowing, although nothing is missing. The same words are said once. */
    public void remark(String code, String text) {
        if (said.add(text)) {
            add(code, false, new Message(null, 0, text));
        }
    }

    public void remark(String code, String file, long line, String text) {
        add(code, false, new Message(file, line, text));
    }

    /** Something that leaves the answer incomplete. */
    public void gap(String code, String text) {
        if (said.add(text)) {
            add(code, true, new Message(null, 0, text));
        }
    }

    public void gap(String code, String file, long line, String text) {
        add(code, true, new Message(file, line, text));
    }

    public void skip(String file, long line, String why) {
        gap(SKIPPED, file, line, "record skipped: " + why);
    }

    private void add(String code, boolean incomplete, Message item) {
        Repeats kind = kinds.computeIfAbsent(code, key -> new Repeats());
        kind.incomplete |= incomplete;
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
                    add(
                            code,
                            kind.incomplete,
                            new Message(item.file, item.line > 0 ? item.line + lines : 0, item.text));
                }
            }
            kinds.computeIfAbsent(code, key -> new Repeats()).count += kind.count - kind.items.size();
        });
    }

    public long skipped() {
        Repeats kind = kinds.get(SKIPPED);
        return kind == null ? 0 : kind.count;
    }

    /** Why the first record was skipped. */
    public String firstSkipped() {
        return requireNonNull(kinds.get(SKIPPED)).items.get(0).message();
    }

    public List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>();
        kinds.forEach((code, kind) -> {
            kind.items.forEach(item -> warnings.add(new Warning(code, item.message(), kind.incomplete)));
            if (kind.count > kind.items.size()) {
                warnings.add(new Warning(
                        code,
                        "and " + (kind.count - kind.items.size()) + " more of this kind (" + code + ")",
                        kind.incomplete));
            }
        });
        return warnings;
    }
}
