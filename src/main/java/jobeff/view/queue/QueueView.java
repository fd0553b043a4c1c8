package jobeff.view.queue;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.queue.Health;
import jobeff.analysis.queue.Load;
import jobeff.analysis.queue.QueueStatus;
import jobeff.analysis.queue.Snapshot;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.column.QueueColumns;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.Site;
import jobeff.model.Threshold;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.report.Plain;
import jobeff.report.Series;
import jobeff.report.Table;
import jobeff.report.Tone;
import jobeff.view.Overview;
import jobeff.view.RowChoices;
import org.apache.commons.lang3.StringUtils;

/** {@code jobeff queue}: a row for each user, a bar of their jobs, and a verdict. */
public final class QueueView {
    public static final String NOTHING_FITS = "no job in the queue fits the selection";

    private QueueView() {}

    public static Content of(Answer<Snapshot> answer, RowChoices choices) {
        Snapshot snapshot = answer.result();
        Health health = answer.firstGap().isPresent() ? snapshot.health().partlySeen() : snapshot.health();
        List<Snapshot.UserLoad> rows = choices.arrange(QueueColumns.CATALOGUE, snapshot.users());
        Table<Snapshot.UserLoad> users = choices.forPrograms(QueueColumns.CATALOGUE, rows);
        return new Content(
                () -> List.of(
                        users, Table.figures("totals", QueueColumns.totals(health, reasons(health)), snapshot.total())),
                () -> page(answer, rows, health, choices),
                () -> series(health, snapshot.total().load(), users));
    }

    private static List<Series> series(Health health, Load total, Table<Snapshot.UserLoad> users) {
        List<Series> series = new ArrayList<>();
        series.add(new Series("status", List.of(), health.level().code()));
        series.add(new Series("jobs", List.of(), (double) total.jobs()));
        for (Snapshot.UserLoad row : users.rows()) {
            series.addAll(Series.of(users.columns(), row, List.of(Series.label("user", row.user()))));
        }
        return series;
    }

    private static List<Block> page(
            Answer<Snapshot> answer, List<Snapshot.UserLoad> rows, Health health, RowChoices choices) {
        Snapshot.UserLoad total = answer.result().total();
        Function<QueueStatus, String> words = status -> word(status, answer);
        String waiting = StringUtils.capitalize(words.apply(QueueStatus.IDLE));
        List<Column<Snapshot.UserLoad>> usual = new ArrayList<>(QueueColumns.CATALOGUE.all());
        Column<Snapshot.UserLoad> idle = QueueColumns.CATALOGUE.named("idle");
        usual.set(
                usual.indexOf(idle), Column.count("idle", waiting, idle.help()).of(idle.value()));
        usual.removeAll(QueueColumns.CATALOGUE.pick("time", "no_work_jobs"));
        usual.removeIf(
                column -> !column.key().equals("user") && rows.stream().noneMatch(row -> holdsSomething(column, row)));
        List<Snapshot.UserLoad> shown = new ArrayList<>(rows);
        if (rows.size() > 1) {
            shown.add(new Snapshot.UserLoad(total.time(), "(all)", total.load(), total.priority()));
        }
        Function<List<Snapshot.UserLoad>, Block> grid = some -> choices.forPeople(
                QueueColumns.CATALOGUE,
                usual,
                some,
                "input_transferred_bytes",
                "network_out_bytes",
                "network_in_bytes",
                "remote_jobs",
                "sites",
                "priority",
                "wait_seconds",
                "completed",
                "removed",
                "transferring",
                "suspended",
                "gpus",
                "longest_wait_seconds",
                "mem_requested_bytes",
                "mem_peak_bytes");
        Block.Bars chart = chart(rows, words);
        Block.Item verdict = Block.Item.of("Status", health.level().name())
                .toned(Tone.ofState(health.level().name()));
        List<Block.Item> verdicts = showsWholeCluster(answer) ? List.of(verdict) : List.of();
        String selected = answer.selection().inWords();
        List<Block.Item> scope = selected.isEmpty() ? List.of() : List.of(Block.Item.of("Selection", selected));
        Block.Item moment = Block.Item.of(
                known(total.time()) ? "At " + Human.time(total.time(), answer.zone()) : "Queue", counts(answer));
        Block.Card card = new Block.Card(Stream.of(List.of(moment), scope, verdicts)
                .flatMap(List::stream)
                .toList());
        Block.Bullets reasons = new Block.Bullets(
                Stream.concat(verdicts.isEmpty() ? Stream.of() : reasons(health).stream(), doingNoWork(total.load()))
                        .toList());
        Load load = total.load();
        List<Block.Item> figures = new ArrayList<>(verdicts);
        figures.add(count("Running", QueueStatus.RUNNING, load));
        figures.add(count(waiting, QueueStatus.IDLE, load));
        figures.add(count("Held", QueueStatus.HELD, load));
        figures.add(Overview.figure("CPU efficiency", "cpu_efficiency", load.cpuEfficiency(), Human::percent));
        List<Block> web =
                List.of(reasons, new Block.Card(card.items().subList(0, 1 + scope.size())), grid.apply(rows), chart);
        List<Block> text = rows.isEmpty() ? List.of(card, reasons) : List.of(grid.apply(shown), chart, card, reasons);
        return List.of(
                new Block.Headline(figures),
                new Block.Placed(Block.Placement.WEB, web),
                new Block.Placed(Block.Placement.TEXT, text));
    }

    /**
     * The thresholds are meant for a cluster's mix of jobs. They say nothing of a selection, or of one user's jobs, which
     * are all that a quiet cluster, a personal pool or Slurm's PrivateData shows.
     */
    private static boolean showsWholeCluster(Answer<Snapshot> answer) {
        return !answer.selection().narrows()
                && !nothingFits(answer)
                && answer.result().users().size() != 1;
    }

    private static List<String> reasons(Health health) {
        return health.reasons().stream().map(QueueView::sentence).toList();
    }

    /** A value is rounded away from its threshold, so that the two never read alike. */
    private static String sentence(Health.Breach reason) {
        double value = reason.value();
        String threshold = Plain.number(reason.threshold());
        return switch (reason.check()) {
            case CPU_EFFICIENCY_PERCENT ->
                "CPU efficiency is "
                        + Plain.number(Math.min(Math.rint(value * 10), Math.ceil(reason.threshold() * 10) - 1) / 10)
                        + "%, under " + threshold + "%";
            case HELD_JOBS -> Plain.number(value) + " jobs are held, over " + threshold;
            case MEMORY_RATIO ->
                "running jobs use " + Plain.number(Math.ceil(value * 100) / 100)
                        + " times the memory that they asked for";
            case MEAN_WAIT_SECONDS ->
                "running jobs waited " + Plain.number(Math.floor(value / 360) / 10) + " hours on average";
            case PARTLY_SEEN -> "part of the queue could not be read";
        };
    }

    private static Block.Item count(String label, QueueStatus status, Load load) {
        return Overview.figure(label, status.key(), load.jobs(status), Human.count(load.jobs(status)));
    }

    /** An efficiency of zero is the very thing to see. */
    private static boolean holdsSomething(Column<Snapshot.UserLoad> column, Snapshot.UserLoad row) {
        Object value = column.of(row);
        return value instanceof Number number
                ? number.doubleValue() != 0 || column.kind() == Kind.EFFICIENCY
                : value != null && !List.of().equals(value);
    }

    private static String word(QueueStatus status, Answer<?> answer) {
        Dialect dialect = answer.statistics().dialect();
        return status == QueueStatus.IDLE && dialect != null ? dialect.wording().waiting() : status.key();
    }

    /** Whether a selection was in force, and left no job. */
    public static boolean nothingFits(Answer<Snapshot> answer) {
        return answer.result().total().load().jobs() == 0
                && !answer.selection().inWords().isEmpty();
    }

    private static String counts(Answer<Snapshot> answer) {
        Load load = answer.result().total().load();
        if (load.jobs() == 0) {
            return nothingFits(answer) ? NOTHING_FITS : "the queue is empty";
        }
        return Stream.of(QueueStatus.values())
                .filter(status -> load.jobs(status) > 0)
                .map(status -> load.jobs(status) + " " + word(status, answer))
                .collect(Collectors.joining(", "));
    }

    /** One line for Nagios and its relatives, with performance data. */
    public static String checkLine(Answer<Snapshot> answer) {
        Snapshot snapshot = answer.result();
        Site site = answer.site();
        Health health = snapshot.health();
        Load load = snapshot.total().load();
        StringJoiner data = new StringJoiner(" ");
        String held = limits(site, Threshold.QUEUE_HELD_WARNING, Threshold.QUEUE_HELD_CRITICAL, "");
        for (QueueStatus status : QueueStatus.values()) {
            data.add(status.key() + "=" + load.jobs(status) + (status == QueueStatus.HELD ? held : ""));
        }
        if (load.cpuEfficiency() != null) {
            String limits = limits(
                    site, Threshold.QUEUE_EFFICIENCY_WARNING_PERCENT, Threshold.QUEUE_EFFICIENCY_CRITICAL_PERCENT, ":");
            data.add("cpu_efficiency=" + Human.fixed(load.cpuEfficiency() * 100, 1) + "%" + limits);
        }
        for (Column<Snapshot.UserLoad> column : QueueColumns.CATALOGUE.pick(
                "cpus", "gpus", "mem_peak_bytes", "mem_requested_bytes", "wait_seconds", "longest_wait_seconds")) {
            if (column.of(snapshot.total()) instanceof Number value) {
                data.add(column.key() + "=" + Math.round(value.doubleValue())
                        + (column.kind() == Kind.BYTES ? "B" : column.kind() == Kind.DURATION ? "s" : ""));
            }
        }
        // A bar would start the performance data.
        String selected = Human.printable(answer.selection().inWords()).replace('|', '/');
        return health.level() + " - "
                + (health.reasons().isEmpty() ? counts(answer) : String.join("; ", reasons(health)))
                + (selected.isEmpty() ? "" : " (selection: " + selected + ")") + " | " + data;
    }

    private static String limits(Site site, Threshold warning, Threshold critical, String range) {
        return ";" + Plain.number(site.threshold(warning)) + range + ";" + Plain.number(site.threshold(critical))
                + range;
    }

    /** Those that have held most come first. */
    private static Stream<String> doingNoWork(Load load) {
        int most = 10;
        int more = load.doingNoWork().size() - most;
        return Stream.concat(
                load.doingNoWork().stream()
                        .sorted(Comparator.comparingDouble(
                                run -> -requireNonNullElse(run.held().coreSeconds(), 0.0)))
                        .limit(most)
                        .map(run -> "Job " + run.id().label()
                                + (run.text(Field.USER) == null ? "" : " of " + run.text(Field.USER)) + " has held "
                                + Human.count(run.job().allocated().cpus(), "CPU") + " for "
                                + Human.span(run.job().elapsed()) + ", and done no work."),
                more > 0
                        ? Stream.of(Human.count(more, "more job")
                                + " like these are listed by --columns user,no_work_jobs.")
                        : Stream.empty());
    }

    private static Block.Bars chart(List<Snapshot.UserLoad> rows, Function<QueueStatus, String> words) {
        List<QueueStatus> statuses = List.of(QueueStatus.values());
        List<Block.Bar> bars = new ArrayList<>();
        for (Snapshot.UserLoad row : rows) {
            Load load = row.load();
            List<Double> jobs =
                    statuses.stream().map(status -> (double) load.jobs(status)).toList();
            bars.add(new Block.Bar(requireNonNullElse(row.user(), "unknown"), jobs, Human.count(load.jobs())));
        }
        List<String> series = statuses.stream().map(words).toList();
        return new Block.Bars("Jobs by status", "each user's jobs", series, bars, true);
    }
}
