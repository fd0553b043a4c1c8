package jobeff.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Failure;
import jobeff.report.Style;
import jobeff.view.Choices;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to write, how, and where. */
final class OutputOptions {
    @Option(
            names = "--format",
            paramLabel = "NAME",
            order = 60,
            description = "table, csv, tsv, json, jsonl, markdown, html.")
    @Nullable
    String format;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            order = 61,
            description = "Write to a file; its extension picks a format.")
    @Nullable
    Path file;

    @Option(
            names = {"-o", "--columns"},
            paramLabel = "LIST",
            split = ",",
            order = 62,
            description = "These columns, or +these too (--list-columns).")
    List<String> columns = new ArrayList<>();

    @Option(names = "--list-columns", order = 63, hidden = true, description = "List the columns and what they mean.")
    boolean listColumns;

    @Option(
            names = "--sort",
            paramLabel = "LIST",
            split = ",",
            order = 64,
            description = "Sort by columns; -name puts the largest first.")
    List<String> sort = new ArrayList<>();

    @Option(
            names = "--top",
            paramLabel = "N",
            order = 65,
            hidden = true,
            description = "Only the first N rows; totals still cover all.")
    @Nullable
    Integer top;

    @Option(
            names = "--section",
            paramLabel = "NAME",
            order = 66,
            hidden = true,
            description = "Print this section, such as totals, and not the rows.")
    @Nullable
    String section;

    @Option(
            names = {"-n", "--no-header", "--noheader"},
            order = 67,
            hidden = true,
            description = "Print the rows alone.")
    boolean noHeader;

    @Option(
            names = "--color",
            paramLabel = "WHEN",
            order = 68,
            hidden = true,
            arity = "0..1",
            fallbackValue = "always",
            description = "auto, always or never; auto honours NO_COLOR.")
    String color = "auto";

    Format format(String command, Set<Format> more) {
        Format chosen = format != null ? Format.named(format) : file != null ? Format.ofFile(file) : Format.TABLE;
        if (!Format.COMMON.contains(chosen) && !more.contains(chosen)) {
            throw Failure.usage(command + " has no " + chosen.key() + " format; it has "
                    + Stream.of(Format.values())
                            .filter(one -> Format.COMMON.contains(one) || more.contains(one))
                            .map(Format::key)
                            .collect(Collectors.joining(", ")));
        }
        return chosen;
    }

    Choices choices() {
        if (top != null && top < 1) {
            throw Failure.usage("--top must be at least 1");
        }
        return new Choices(columns, sort, requireNonNullElse(top, 0));
    }

    boolean toTerminal(Environment environment) {
        return file == null && environment.terminal().output();
    }

    Style style(Environment environment, String prefix) {
        if (!List.of("auto", "always", "never").contains(color)) {
            throw Failure.usage("--color must be auto, always or never, not '" + color + "'");
        }
        boolean terminal = toTerminal(environment);
        boolean wanted =
                terminal && environment.variable("NO_COLOR") == null && !"dumb".equals(environment.variable("TERM"));
        return new Style(
                !noHeader,
                color.equals("always") || (color.equals("auto") && wanted),
                file == null ? environment.terminal().columns() : 0,
                terminal,
                section,
                prefix);
    }

    Destination destination(Environment environment) {
        return Destination.of(file, environment);
    }
}
