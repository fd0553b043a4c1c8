package jobeff.cli.command;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.cli.option.Options;
import jobeff.cli.option.OutputOptions;
import jobeff.cli.output.ColumnList;
import jobeff.cli.output.Destination;
import jobeff.cli.output.Format;
import jobeff.cli.process.Environment;
import jobeff.column.Catalogue;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Report;
import jobeff.report.Style;
import jobeff.view.PlainCommand;

/** A command that shows a view of the runs, in any of the formats that fit it. */
abstract class ViewCommand extends Subcommand {
    final OutputOptions output = new OutputOptions();

    ViewCommand(String name, String purpose, String... examples) {
        super(name, purpose, examples);
    }

    @Override
    List<Options> outputOptions() {
        return List.of(output);
    }

    /** The columns of its rows. */
    abstract Catalogue<?> catalogue();

    abstract int show(Environment environment);

    /** The formats that it has beyond those of every command. */
    Set<Format> moreFormats() {
        return Set.of();
    }

    final Format format() {
        return output.format(name(), moreFormats());
    }

    @Override
    public final int run(Environment environment) {
        format();
        if (output.listColumns.given()) {
            environment.print(ColumnList.of(catalogue(), environment.terminal().columns()));
            return 0;
        }
        output.choices().check(catalogue());
        output.style(environment, "");
        return show(environment);
    }

    /** Whether the output is the page for people, and no section of it for programs. */
    final boolean page() {
        return format().forPeople() && !output.section.given();
    }

    final int write(Answer<?> answer, Content content, Environment environment) {
        return write(answer, content, environment, name(), answer.now());
    }

    /** Writes the report, then the warnings, and returns the exit status. */
    final int write(Answer<?> answer, Content content, Environment environment, String prefix, Instant stamp) {
        requireJobs(answer, environment);
        Report report = report(
                answer, format() == Format.HTML ? content.followedBy(commandsForTheRest(answer)) : content, stamp);
        Style style = output.style(environment, prefix);
        if (style.section() != null) {
            report.section(style.section());
        }
        Destination destination = destination(output.file.get(), environment);
        if (format() == Format.SNAKEMAKE) {
            // A profile is a directory with this one file.
            destination.makeDirectory();
        }
        format().write(report, style, destination);
        if (output.misleadingName() != null && !general.quiet.given()) {
            environment.say("warning: " + output.misleadingName());
        }
        return finish(answer, environment, false);
    }

    /** The job names that were given as arguments, which no option holds. */
    List<String> namesSought() {
        return List.of();
    }

    /** For a web page, which may have no room for the whole answer. */
    List<Block> commandsForTheRest(Answer<?> answer) {
        Map<String, List<String>> options = new LinkedHashMap<>();
        ownOptions().forEach(group -> options.putAll(group.values()));
        options.putAll(selection.values());
        PlainCommand same = new PlainCommand(options, source.values()).pinned(answer.selection());
        String[] words =
                Stream.concat(Stream.of(name()), namesSought().stream()).toArray(String[]::new);
        return List.of(new Block.Rest(
                same.line(words) + " --output=all.csv",
                same.narrowed(Dimension.USER, "USER").line(words),
                same.narrowed(Dimension.WORKLOAD, "NAME").line(name())));
    }

    /** For the commands that count only runs. */
    static <R> Answer<R> explained(Answer<R> answer) {
        return answer.emptyIf(answer.totals().runs() == 0, "no selected job has both started and ended");
    }
}
