package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.RARE;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Scan;
import jobeff.analysis.Totals;
import jobeff.analysis.detail.PeriodSummary;
import jobeff.analysis.detail.SiteSavings;
import jobeff.analysis.usage.Capacities;
import jobeff.analysis.usage.DailyUse;
import jobeff.analysis.usage.UseRow;
import jobeff.cli.option.Option;
import jobeff.cli.output.CsvDirectory;
import jobeff.cli.output.Destination;
import jobeff.cli.output.Format;
import jobeff.cli.process.Environment;
import jobeff.column.Catalogue;
import jobeff.column.SummaryColumns;
import jobeff.engine.ClippedUse;
import jobeff.engine.Engine;
import jobeff.engine.Handouts;
import jobeff.engine.Request;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Window;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Style;
import jobeff.source.Diagnostics;
import jobeff.view.summary.Fullness;
import jobeff.view.summary.StaffPart;
import jobeff.view.summary.SummaryView;
import jobeff.view.usage.UsageView;
import org.jspecify.annotations.Nullable;

public final class SummaryCommand extends MetricCommand {
    private final Option<Boolean> compare = flag(USUAL, "--compare", "Add the change from the period before.");

    private final Option<Boolean> staff =
            flag(RARE, "--staff", "Add what the site can change, as a whole cluster's web page does.");
    private final Option<String> splitBy =
            text(RARE, "--split-by", "WHAT", "A page for each user or account, in the --output directory.");
    private final Option<Boolean> anonymise =
            flag(RARE, "--anonymise --anonymize", "Replace all names, as an export does.");

    public SummaryCommand() {
        super(
                "summary",
                "What does the whole period look like?",
                "jobeff summary --account physics --period last-month",
                "jobeff summary -a --period last-week --output week.html",
                "jobeff summary -a --days 1 --format prometheus   (or graphite)");
    }

    @Override
    Catalogue<?> catalogue() {
        return SummaryColumns.CATALOGUE;
    }

    /** Its page has commands of its own, which leave out what an anonymous page must not tell. */
    @Override
    List<Block> commandsForTheRest(Answer<?> answer) {
        return List.of();
    }

    @Override
    int show(Environment environment) {
        String prefix = metrics.prefix(name());
        if (Stream.of(compare, splitBy, anonymise).filter(Option::given).count() > 1) {
            throw Failure.usage("give one of --compare, --split-by and --anonymise");
        }
        if (splitBy.given()) {
            return split(environment);
        }
        Engine named = engine(environment);
        boolean web = page() && format() == Format.HTML;
        boolean wholeCluster = web && !named.request().selection().narrows();
        Analysis<?, PeriodSummary> analysis = SummaryView.analysis(
                output.choices(),
                page(),
                web,
                wholeCluster || (page() && staff.given()),
                named.request().zone());
        Answer<Engine> hidden = anonymise.given() ? Handouts.anonymous(named, Field.all()) : null;
        Engine engine = hidden == null ? named : hidden.result();
        Answer<Totals> previous = compare.given()
                ? engine.previous(
                        new Analysis<Totals, Totals>(analysis.fields(), Totals::new, Scan::totals, Analysis.Reads.ROWS))
                : null;
        Answer<PeriodSummary> answer = engine.answer(analysis);
        boolean severalUsers = answer.statistics().severalUsers();
        SiteSavings site = answer.result().site();
        Content content = SummaryView.of(
                answer,
                previous,
                output.choices(),
                hidden == null ? plainCommand(answer) : null,
                wholeCluster ? fullness(engine, severalUsers) : null,
                site != null && (staff.given() || severalUsers) ? StaffPart.of(site, answer) : List.of());
        int status = write(answer, content, environment, prefix, answer.stamp());
        return hidden == null ? status : Math.max(status, finish(hidden, environment, true));
    }

    /** It needs the runs that end after the window too, and so is a question of its own. Null for what looks like one user's own file. */
    private static @Nullable Fullness fullness(Engine summarised, boolean severalUsers) {
        Request request = summarised.request();
        if (request.settings().capacities().isEmpty()) {
            return severalUsers ? Fullness.UNKNOWN_CAPACITY : null;
        }
        Engine engine = summarised.about(request.selection(), Set.of(), new Diagnostics());
        Window period =
                ClippedUse.upToNow(request.selection().window(), request.now().plusSeconds(1));
        Answer<DailyUse> use = ClippedUse.answer(engine, period, List.of(), request.now());
        List<Dimension> by = List.of(UseRow.usualDimension(use.result().period()));
        Capacities capacities = ClippedUse.capacities(engine, use);
        UseRow total = UseRow.total(use.result(), capacities, request.zone());
        return new Fullness(
                total.utilization(),
                UsageView.sentences(use, total, use.result().gaps(), capacities.todays()),
                List.of(UsageView.chart(UseRow.of(use.result(), by, capacities, request.zone()), by)));
    }

    private int split(Environment environment) {
        Dimension by = WasteCommand.dimension(splitBy.or(""), List.of(Dimension.USER, Dimension.ACCOUNT));
        Field label = by == Dimension.USER ? Field.USER : Field.ACCOUNT;
        if (!output.file.given() || (output.format.given() && format() != Format.HTML)) {
            throw Failure.usage("--split-by writes web pages; name their directory with --output");
        }
        if (selection.users.isEmpty()) {
            selection.allUsers.set(true);
        }
        Engine engine = engine(environment);
        Analysis<?, PeriodSummary> analysis = SummaryView.analysis(
                output.choices(), true, true, false, engine.request().zone());
        Answer<Map<String, Engine>> parts = Handouts.split(engine, label, Field.all());
        Path directory = Path.of(output.file.or(""));
        try {
            if (!Files.isDirectory(directory)) {
                Files.createDirectories(directory);
            }
        } catch (IOException cause) {
            throw Failure.of("cannot create " + directory, cause);
        }
        parts.result().forEach((name, own) -> {
            Answer<PeriodSummary> answer = own.answer(analysis);
            Format.HTML.write(
                    report(
                            answer,
                            SummaryView.of(
                                    answer,
                                    null,
                                    output.choices(),
                                    plainCommand(answer).forHandout().narrowed(by, name),
                                    null,
                                    List.of()),
                            answer.stamp()),
                    Style.FILE,
                    Destination.replacingPrivately(directory.resolve(CsvDirectory.fileName(name) + ".html")));
        });
        return finish(parts, environment, true);
    }
}
