package jobeff.view;

import static java.util.Objects.requireNonNullElse;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.column.Column;
import jobeff.column.TotalColumns;
import jobeff.model.Site;
import jobeff.model.Window;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Table;
import jobeff.report.Tone;
import org.jspecify.annotations.Nullable;

/** The sentences and headline figures that sum up a selection. */
public final class Overview {
    public static final double NEARLY_ALL = 0.995;
    private static final double LARGE_SHARE = 0.1;

    private static final Efficiency CPU =
            new Efficiency("CPU", Sum.CPU_WASTE, Sum.MEASURED_CORE_SECONDS, Sum.CORE_SECONDS, "core-hours", "wasted");
    private static final Efficiency MEMORY = new Efficiency(
            "Memory", Sum.UNUSED_MEMORY, Sum.MEASURED_MEMORY, Sum.MEMORY_GIB_SECONDS, "GiB-hours", "unused");

    private Overview() {}

    /** Which runs these are. */
    public static String scope(Answer<?> answer) {
        return scope(answer, answer.totals());
    }

    /** The same, for a part of the answer. */
    public static String scope(Answer<?> answer, Totals part) {
        Window asked = answer.window();
        Window window = asked.open() ? answer.statistics().span() : asked;
        ZoneId zone = answer.zone();
        String since = window.since() == null
                ? ""
                : " from " + Human.time(window.since().getEpochSecond(), zone);
        String until = window.until() == null
                ? ""
                : (since.isEmpty() ? " before " : " to ")
                        + Human.time(window.until().getEpochSecond() - (asked.open() ? 1 : 0), zone);
        String name = zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
        return Human.count(part.runs(), "run") + " ended" + since + until + (window.open() ? "" : " " + name) + ".";
    }

    public static Block.Lines sentences(Answer<?> answer, String... more) {
        return sentences(answer, answer.totals(), more);
    }

    /** The same, for a part of the answer. */
    public static Block.Lines sentences(Answer<?> answer, Totals totals, String... more) {
        List<String> lines = new ArrayList<>(List.of(scope(answer, totals)));
        lines.addAll(efficiencies(totals));
        lines.addAll(remarks(answer, totals));
        Stream.of(more).filter(line -> !line.isEmpty()).forEach(lines::add);
        return new Block.Lines(lines);
    }

    public static List<String> efficiencies(Totals totals) {
        return totals.runs() == 0
                ? List.of()
                : List.of(
                        CPU.inWords(totals.cpuEfficiency(), totals), MEMORY.inWords(totals.memoryEfficiency(), totals));
    }

    /** What the headline figures do not tell. */
    public static List<String> remarks(Answer<?> answer, Totals totals) {
        List<String> lines = new ArrayList<>();
        if (totals.orZero(Sum.GPU_SECONDS) > 0) {
            lines.add("GPUs: " + Human.hours(totals.get(Sum.GPU_SECONDS)) + " GPU-hours, "
                    + (totals.get(Sum.GPU_WASTE) == null
                            ? "with no record of how busy they were."
                            : Human.hours(totals.get(Sum.GPU_WASTE)) + " of them idle, or with no GPU use recorded."));
        }
        if (totals.get(Sum.BILL) != null) {
            long unpriced = Math.round(totals.orZero(Sum.UNPRICED_RUNS));
            lines.add("Cost " + Human.money(totals.orZero(Sum.BILL), totals.currency())
                    + (totals.get(Sum.WASTED_BILL) == null
                            ? ""
                            : ", of which " + Human.money(totals.orZero(Sum.WASTED_BILL), totals.currency())
                                    + " went unused")
                    + (unpriced == 0 ? "." : "; that of " + Human.count(unpriced, "more run") + " is unknown."));
        }
        if (requireNonNullElse(totals.ratio(Sum.UNCERTAIN_WASTE, Sum.CPU_WASTE), 0.0) > LARGE_SHARE) {
            lines.add(Human.hours(totals.get(Sum.UNCERTAIN_WASTE)) + " of the wasted core-hours are uncertain: "
                    + String.join("; ", answer.statistics().whyCpuUncertain()) + ".");
        }
        if (requireNonNullElse(totals.ratio(Sum.UNCERTAIN_MEMORY_WASTE, Sum.MEMORY_WASTE), 0.0) > LARGE_SHARE) {
            lines.add(Human.hours(totals.get(Sum.UNCERTAIN_MEMORY_WASTE))
                    + " of the unused GiB-hours are uncertain: part of those jobs' memory was not measured.");
        }
        List<String> others = Stream.of(
                        Human.count(totals.running()) + " running",
                        Human.count(totals.unfinished() - totals.running() - totals.held()) + " pending",
                        Human.count(totals.held()) + " held",
                        Human.count(totals.neverStarted()) + " never started")
                .filter(count -> !count.startsWith("0"))
                .toList();
        if (!others.isEmpty()) {
            lines.add("Not in these figures: " + (answer.statistics().cutRanges() ? "at least " : "")
                    + String.join(", ", others) + ".");
        }
        return lines;
    }

    /** Empty where no time is known to have been lost. */
    public static String lost(Totals totals) {
        if (totals.orZero(Sum.LOST_CORE_SECONDS) == 0) {
            return "";
        }
        return "Lost to runs that gave no result: " + Human.hours(totals.get(Sum.LOST_CORE_SECONDS)) + " core-hours ("
                + Human.percent(totals.ratio(Sum.LOST_CORE_SECONDS, Sum.CORE_SECONDS))
                + "), including their idle time.";
    }

    /** The sums behind the efficiency of one resource, and the words for them. */
    private record Efficiency(String what, Sum waste, Sum measured, Sum held, String unit, String word) {
        String inWords(@Nullable Double efficiency, Totals totals) {
            if (efficiency == null) {
                return what + " efficiency unknown"
                        + (totals.get(held) == null
                                ? "."
                                : ", over " + Human.hours(totals.get(held)) + " " + unit + ".");
            }
            Double share = totals.ratio(measured, held);
            String whole = Human.hours(totals.get(measured));
            String amount = whole.startsWith("<") ? whole : Human.hours(totals.get(waste)) + " of " + whole;
            return what + " efficiency " + Human.percent(efficiency) + ": " + amount + " " + unit + " " + word
                    + (share != null && share < NEARLY_ALL
                            ? ". Another " + Human.hours(totals.orZero(held) - totals.orZero(measured)) + " " + unit
                                    + " were not measured."
                            : part(totals, waste) + ".");
        }
    }

    public static Block.Headline headline(Totals totals, Site site) {
        String measured = part(totals, Sum.CPU_WASTE);
        List<Block.Item> items = new ArrayList<>(List.of(
                figure("Runs", "runs", totals.runs(), Human.count(totals.runs())),
                figure("Core-hours", "core_seconds", totals.get(Sum.CORE_SECONDS), Human::hours),
                figure("Core-hours wasted", "cpu_waste_core_seconds", totals, Sum.CPU_WASTE, 3600),
                rated("CPU efficiency" + measured, "cpu_efficiency", totals.cpuEfficiency(), site),
                rated(
                        "Memory efficiency" + part(totals, Sum.UNUSED_MEMORY),
                        "mem_efficiency",
                        totals.memoryEfficiency(),
                        site)));
        String currency = totals.currency() == null ? "" : ", " + totals.currency();
        Stream.of(
                        figure("Cost" + currency, "cost", totals, Sum.BILL, 1),
                        figure("Energy, kWh", "energy_kwh", totals, Sum.KWH, 1),
                        figure("CO2e, kg", "co2e_grams", totals, Sum.GRAMS, 1000))
                .filter(item -> item.number() != null)
                .forEach(items::add);
        return new Block.Headline(items);
    }

    private static Block.Item rated(String label, String key, @Nullable Double efficiency, Site site) {
        return figure(label, key, efficiency, Human::percent).toned(Tone.ofEfficiency(efficiency, site));
    }

    public static Block.Item figure(String label, String key, @Nullable Double number, DoubleFunction<String> words) {
        return figure(label, key, number, number == null ? "unknown" : words.apply(number));
    }

    /** What follows a total that covers only some of the runs. */
    private static String part(Totals totals, Sum sum) {
        Long part = totals.partOfRuns(sum);
        return part == null ? "" : ", for " + Human.count(part) + " of " + Human.count(totals.runs(), "run");
    }

    public static Block.Item figure(String label, String key, @Nullable Number number, String text) {
        return new Block.Item(label, text, number == null ? Tone.UNKNOWN_VALUE : Tone.PLAIN, key, number);
    }

    /** A web page opens with the figures and explains them below its table. A terminal ends with them. */
    public static List<Block> around(List<Block> body, Answer<?> answer, String... more) {
        List<Block> page = new ArrayList<>(body);
        page.add(new Block.Placed(Block.Placement.TEXT, List.of(sentences(answer, more))));
        page.add(Block.lead(new Block.Placed(Block.Placement.WEB, List.of(Block.Lines.of(scope(answer))))));
        page.add(new Block.Placed(Block.Placement.WEB, List.of(below(answer, more))));
        page.add(0, headline(answer.totals(), answer.site()));
        return page;
    }

    private static Block below(Answer<?> answer, String... more) {
        return new Block.Lines(
                sentences(answer, more).sentences().stream().skip(1).toList());
    }

    /** With the figures of the period before, which are unknown unless there is one. */
    public static Table<Totals> compared(Table<Totals> totals, @Nullable Answer<?> previous) {
        List<Column<Totals>> columns = new ArrayList<>(totals.columns());
        columns.addAll(
                TotalColumns.PREVIOUS.from(now -> Optional.ofNullable(previous).map(Answer::totals)));
        return new Table<>(totals.name(), columns, totals.rows(), true);
    }

    public static Table<Totals> totals(Answer<?> answer, List<Column<Totals>> more) {
        List<Column<Totals>> columns = TotalColumns.overall(answer.skippedRecords());
        columns.addAll(more);
        columns.addAll(TotalColumns.ADDED.all());
        return Table.figures("totals", columns, answer.totals());
    }

    private static Block.Item figure(String label, String key, Totals totals, Sum sum, double perUnit) {
        return figure(label + part(totals, sum), key, totals.get(sum), amount -> Human.number(amount / perUnit));
    }
}
