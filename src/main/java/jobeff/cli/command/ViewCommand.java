package jobeff.cli.command;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import jobeff.analysis.Runs;
import jobeff.cli.Environment;
import jobeff.cli.Help;
import jobeff.cli.Schedulers;
import jobeff.cli.option.Options;
import jobeff.cli.option.OutputOptions;
import jobeff.cli.output.Format;
import jobeff.column.Catalogue;
import jobeff.report.Content;
import jobeff.report.Report;
import jobeff.report.Style;
import jobeff.view.Context;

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
            environment.print(Help.columns(catalogue(), environment.terminal().columns()));
            return 0;
        }
        output.choices().check(catalogue());
        output.style(environment, "");
        return show(environment);
    }

    final Context context(Session session, Runs runs) {
        return new Context(
                runs,
                session.zone(),
                session.site(),
                output.choices(),
                session.diagnostics().skipped(),
                format().web(),
                Schedulers::lines,
                Schedulers::resubmission);
    }

    final int write(Session session, Content content) {
        return write(session, content, name(), session.now());
    }

    /** Writes the report, then the warnings, and returns the exit status. */
    final int write(Session session, Content content, String prefix, Instant stamp) {
        Report report = new Report(
                name(),
                session.window(),
                stamp,
                session.zone(),
                session.site(),
                content,
                session.diagnostics().warnings());
        Style style = output.style(session.environment(), prefix);
        if (style.section() != null) {
            report.section(style.section());
        }
        output.destination(session.environment())
                .writeText(writer -> format().reporter().write(report, style, writer));
        return session.finish();
    }
}
