package jobeff.source.script;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.model.Failure;

/** The directives of a PBS or Grid Engine script, split into words as its qsub splits them. */
public final class Directives {
    private final String text;
    private final Grammar grammar;
    private final ScriptText edits;
    private final List<DirectiveWord> words = new ArrayList<>();
    private int end;

    /** How a qsub finds its directives. */
    public enum Grammar {
        /** They may be indented and go on after a backslash, and end at the first command. */
        PBS("#PBS"),
        /** They start in the first column, anywhere in the file. */
        GRID_ENGINE("#$");

        private final String mark;

        Grammar(String mark) {
            this.mark = mark;
        }

        public boolean directsIn(String script) {
            return Pattern.compile("(?m)^" + (this == PBS ? "[ \\t]*" : "") + Pattern.quote(mark) + "[ \\t]*-")
                    .matcher(script)
                    .find();
        }
    }

    public Directives(String text, Grammar grammar) {
        this.text = text;
        this.grammar = grammar;
        edits = new ScriptText(text);
        boolean commands = false;
        boolean hereDocument = false;
        for (int at = 0, next; at < text.length(); at = next) {
            next = lineEnd(at);
            String line = text.substring(at, next);
            if (!(grammar == Grammar.PBS ? line.stripLeading() : line).startsWith(grammar.mark)) {
                boolean command =
                        !line.isBlank() && !line.stripLeading().startsWith("#") && !(at == 0 && line.startsWith(":"));
                commands |= command;
                hereDocument |= command && line.contains("<<");
                end = at == 0 && !command ? next : end;
            } else if (grammar == Grammar.GRID_ENGINE && hereDocument) {
                throw Failure.of(
                        "line " + edits.lineOf(at)
                                + " may belong to a here-document, and qsub reads it all the same, so an edit would change both scripts");
            } else if (grammar == Grammar.GRID_ENGINE || !commands) {
                next = readWords(text.indexOf(grammar.mark, at) + grammar.mark.length());
                end = next;
            } else if (words.isEmpty()) {
                throw Failure.of("its #PBS lines stand below its first command, where qsub does not read them");
            }
        }
    }

    private int lineEnd(int from) {
        int feed = text.indexOf('\n', from);
        return feed < 0 ? text.length() : feed + 1;
    }

    /** Returns where the directive's last line ends. */
    private int readWords(int from) {
        StringBuilder word = new StringBuilder();
        IntArrayList places = new IntArrayList();
        char quote = 0;
        int at = from;
        for (; at < text.length() && text.charAt(at) != '\n'; at++) {
            char letter = text.charAt(at);
            if (letter == '\\'
                    && grammar == Grammar.PBS
                    && text.substring(at + 1, lineEnd(at)).matches("\r?\n")) {
                at = lineEnd(at) - 1;
                Matcher repeated = Pattern.compile("[ \\t]*#PBS").matcher(text).region(at + 1, text.length());
                at = repeated.lookingAt() ? repeated.end() - 1 : at;
            } else if (letter == '\\') {
                throw Failure.of(
                        "line " + edits.lineOf(at) + " has a backslash, which releases of qsub read differently");
            } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
                quote = quote == 0 ? letter : 0;
            } else if (quote == 0 && letter == '#' && (word.isEmpty() || grammar == Grammar.GRID_ENGINE)) {
                break;
            } else if (quote == 0 && (letter == ' ' || letter == '\t' || letter == '\r')) {
                close(word, places);
            } else {
                word.append(letter);
                places.add(at);
            }
        }
        if (quote != 0) {
            throw Failure.of("line " + edits.lineOf(at) + " has a quote that is not closed");
        }
        close(word, places);
        return lineEnd(at);
    }

    private void close(StringBuilder word, IntArrayList places) {
        if (!word.isEmpty()) {
            words.add(new DirectiveWord(word.toString(), places.toIntArray()));
        }
        word.setLength(0);
        places.clear();
    }

    public List<DirectiveWord> words() {
        return words;
    }

    /** A value as {@code reading} takes it. One that it cannot read, such as a variable, is a failure. */
    public long read(DirectiveWord value, ToLongFunction<String> reading) {
        long amount = value.text().matches("[\\d.:-]+[A-Za-z]{0,2}") ? reading.applyAsLong(value.text()) : UNKNOWN;
        if (!known(amount) || amount >= Amount.IMPOSSIBLE) {
            throw edits.unreadable(value.place(), grammar.mark);
        }
        return amount;
    }

    /** Moves each of these values to the advised one, unless it has been moved as far since its last run. */
    public void move(
            List<DirectiveWord> values, long before, long advised, String written, ToLongFunction<String> reading) {
        for (DirectiveWord value : values) {
            if (ScriptText.behind(read(value, reading), before, advised)) {
                replace(value, written);
            }
        }
    }

    public void replace(DirectiveWord value, String written) {
        if (value.interrupted()) {
            throw edits.unreadable(value.place(), grammar.mark);
        }
        edits.replace(value.place(), written);
    }

    public void append(DirectiveWord word, String more) {
        edits.append(word.place().end(), more);
    }

    /** Adds a directive after the last one. */
    public void add(String option) {
        edits.insert(end, grammar.mark + " " + option);
    }

    public String edited() {
        return edits.edited();
    }
}
