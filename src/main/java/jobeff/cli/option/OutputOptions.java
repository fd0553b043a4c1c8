package jobeff.cli.option;

import static java.util.Objects.requireNonNullElse;
import static jobeff.cli.option.Options.Listed.RARE;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.cli.output.Format;
import jobeff.cli.process.Environment;
import jobeff.model.Failure;
import jobeff.report.Style;
import jobeff.view.RowChoices;
import org.jspecify.annotations.Nullable;

/** What to write, how, and where. */
public final class OutputOptions extends Options {
    public final Option<String> format =
            text(USUAL, "--format", "NAME", "table, csv, tsv, json, jsonl, markdown, html.");
    public final Option<String> file =
            text(USUAL, "--output", "FILE", "Write to a file; its extension picks a format.");
    public final List<String> columns =
            list(USUAL, "-o --columns", "LIST", "Columns to show, or +to add; see --list-columns.");
    public final Option<Boolean> listColumns = flag(RARE, "--list-columns", "List the columns and what they mean.");
    // The parser would take -runs or -state for the options -r and -s.
    public final List<String> sort = verbatim(
            USUAL,
            "--sort",
            "LIST",
            "--sort needs a column, such as -cpu_efficiency",
            "Sort by columns; -name puts the largest first.");
    public final Option<Integer> top =
            value(RARE, "--top", "N", Integer.class, "Only the first N rows; totals still cover all.");
    public final Option<String> section =
            text(RARE, "--section", "NAME", "Print this section, such as totals, and not the rows.");
    public final Option<Boolean> noHeader = flag(RARE, "-n --no-header --noheader", "Print the rows alone.");
    public final Option<String> color =
            optionalText(RARE, "--color", "WHEN", "always", "auto, always or never; auto honours NO_COLOR.");

    public Format format(String command, Set<Format> more) {
        String name = format.get();
        String path = file.get();
        Format chosen = name != null
                ? Format.named(name)
                : path != null ? requireNonNullElse(Format.ofFile(path), Format.TABLE) : Format.TABLE;
        if (name == null && (chosen == Format.NEXTFLOW || chosen == Format.SNAKEMAKE) && !more.contains(chosen)) {
            return Format.TABLE;
        }
        if (!Format.COMMON.contains(chosen) && !more.contains(chosen)) {
            throw Failure.usage(command + " has no " + chosen.key() + " format; it has "
                    + Stream.of(Format.values())
                            .filter(one -> Format.COMMON.contains(one) || more.contains(one))
                            .map(Format::key)
                            .collect(Collectors.joining(", ")));
        }
        return chosen;
    }

    public RowChoices choices() {
        if (top.or(1) < 1) {
            throw Failure.usage("--top must be at least 1");
        }
        List<String> names = sort.stream()
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .filter(name -> !name.isEmpty())
                .toList();
        return new RowChoices(columns, names, top.or(0));
    }

    public boolean toTerminal(Environment environment) {
        return !file.given() && environment.terminal().output();
    }

    public Style style(Environment environment, String prefix) {
        String when = color.or("auto");
        if (!List.of("auto", "always", "never").contains(when)) {
            throw Failure.usage("--color must be auto, always or never, not '" + when + "'");
        }
        boolean terminal = toTerminal(environment);
        boolean wanted =
                terminal && environment.variable("NO_COLOR") == null && !"dumb".equals(environment.variable("TERM"));
        boolean coloured = when.equals("always") || (when.equals("auto") && wanted);
        int width = file.given() ? 0 : environment.terminal().columns();
        return new Style(!noHeader.given(), coloured, width, terminal, section.get(), prefix);
    }

    /** What to say where a file's name promises a format that it will not have. */
    public @Nullable String misleadingName() {
        String path = file.or("");
        return !format.given()
                        && Format.ofFile(path) == null
                        && path.matches(".*[^/.]\\.(?!log$|out$|text$|tmp$|gz$)[A-Za-z][A-Za-z0-9]*(\\.gz)?")
                ? path + " gets a text table, since its extension is no format of jobeff's; .csv opens in a spreadsheet"
                : null;
    }
}
