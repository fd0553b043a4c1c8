package jobeff.cli.output;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.column.RunColumns;
import jobeff.model.Failure;
import jobeff.parquet.ParquetTable;
import jobeff.report.Report;
import jobeff.report.Reporter;
import jobeff.report.Style;
import jobeff.report.Table;
import jobeff.report.csv.CsvReporter;
import jobeff.report.html.HtmlReporter;
import jobeff.report.json.JsonReporter;
import jobeff.report.metrics.GraphiteReporter;
import jobeff.report.metrics.PrometheusReporter;
import jobeff.report.text.CodeReporter;
import jobeff.report.text.MarkdownReporter;
import jobeff.report.text.TableReporter;
import jobeff.spelling.Spelling;
import org.jspecify.annotations.Nullable;

/** The output formats, with the extensions that pick them. A reporter's libraries load only when it is used. */
public enum Format {
    TABLE("txt"),
    CSV("csv"),
    TSV("tsv"),
    JSON("json"),
    JSONL("jsonl ndjson"),
    MARKDOWN("md markdown"),
    HTML("html htm"),
    SVG("svg"),
    PROMETHEUS("prom"),
    GRAPHITE("graphite"),
    PARQUET("parquet"),
    NEXTFLOW("config"),
    SNAKEMAKE("snakemake yaml yml");

    public static final Set<Format> COMMON = Set.of(TABLE, CSV, TSV, JSON, JSONL, MARKDOWN, HTML, PARQUET);

    private final String extensions;

    Format(String extensions) {
        this.extensions = extensions;
    }

    public static Format named(String name) {
        for (Format format : values()) {
            if (format.key().equalsIgnoreCase(name) || format.has(name)) {
                return format;
            }
        }
        List<String> keys = Stream.of(values()).map(Format::key).toList();
        boolean columns = name.contains(",")
                || name.startsWith("+")
                || name.contains("%")
                || RunColumns.CATALOGUE.all().stream()
                        .anyMatch(column -> column.key().equalsIgnoreCase(name)
                                || column.aliases().stream().anyMatch(name::equalsIgnoreCase));
        throw Failure.usage(
                columns
                        ? "--format chooses table, csv, json and so on; to choose columns, use --columns " + name
                        : "there is no format '" + name + "'" + Spelling.suggest(name, keys) + "; there are "
                                + String.join(", ", keys));
    }

    public static @Nullable Format ofFile(String file) {
        String name = file.endsWith(".gz") ? file.substring(0, file.length() - 3) : file;
        return Stream.of(values())
                .filter(format -> format.has(name.substring(name.lastIndexOf('.') + 1)))
                .findFirst()
                .orElse(null);
    }

    private boolean has(String extension) {
        return List.of(extensions.split(" ", -1)).contains(extension.toLowerCase(Locale.ROOT));
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean forPeople() {
        return this == TABLE || this == MARKDOWN || this == HTML;
    }

    public void write(Report report, Style style, Destination destination) {
        if (this != PARQUET) {
            destination.writeText(writer -> reporter().write(report, style, writer));
        } else if (style.terminal()) {
            throw Failure.usage("Parquet is not for a terminal; give --output FILE.parquet");
        } else {
            destination.write(stream -> writeParquet(report.section(style.flatSection()), stream));
        }
    }

    private static <T> void writeParquet(Table<T> table, OutputStream stream) throws IOException {
        ParquetTable.write(table.columns(), table.rows(), stream);
    }

    private Reporter reporter() {
        return switch (this) {
            case TABLE -> new TableReporter();
            case CSV, TSV -> new CsvReporter(this == TSV);
            case JSON, JSONL -> new JsonReporter(this == JSONL);
            case MARKDOWN -> new MarkdownReporter();
            case HTML, SVG -> new HtmlReporter(this == SVG);
            case PROMETHEUS -> new PrometheusReporter();
            case GRAPHITE -> new GraphiteReporter();
            case NEXTFLOW, SNAKEMAKE -> new CodeReporter();
            case PARQUET -> throw new IllegalStateException("Parquet is no text");
        };
    }
}
