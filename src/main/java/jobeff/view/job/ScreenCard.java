package jobeff.view.job;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jobeff.analysis.Distribution;
import jobeff.analysis.Measure;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.analysis.detail.ArrayOutcome;
import jobeff.analysis.workload.Workload;
import jobeff.column.Bounds;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Site;
import jobeff.model.StepShares;
import jobeff.model.Timeline;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Screen;
import jobeff.report.Tone;
import jobeff.report.Track;
import org.jspecify.annotations.Nullable;

/** A card as a terminal of 80 by 24 shows it. Pipes, mails, pages and {@code --expand} get the labelled one. */
final class ScreenCard {
    /** What a full screen does without, the first to go first. */
    enum Extra {
        NOTES,
        HINT,
        MORE_FINDINGS,
        OUTPUT,
        FAILURES,
        GAUGES;

        @SuppressWarnings("EnumOrdinal")
        Block of(Block block) {
            return new Block.Spare(ordinal(), block);
        }
    }

    private static final int CELLS = 30;
    private static final int WIDTH = 80;
    private static final int OUTPUT_ROWS = 5;
    private static final int LONGEST_NAME = 30;
    private static final int LONGEST_PLACE = 20;

    private ScreenCard() {}

    /** An attempt that another has followed takes only its sentence, so that the last one is in sight. */
    static List<Block> ofRun(Run run, int attempts, ZoneId zone, List<Block> labelled) {
        Block heading = new Block.Heading(title(run, attempts, zone));
        if (run.attempt() < attempts) {
            return both(labelled, List.of(heading, labelled.get(0)));
        }
        if (!run.job().started()) {
            return both(labelled, List.of(heading, labelled.get(0), request(run)));
        }
        List<Block> screen = new ArrayList<>(List.of(heading, labelled.get(0), gauges(run)));
        labelled.stream()
                .filter(block -> block instanceof Block.Tip || block instanceof Block.Bullets)
                .map(ScreenCard::shortened)
                .forEach(screen::add);
        return both(labelled, screen);
    }

    /** {@code outcome} has what became of the tasks: a few sentences, and then the details. */
    static List<Block> ofArray(ArrayOutcome array, List<Block> outcome, List<Block> labelled) {
        Run first = array.first();
        List<Block> screen = new ArrayList<>(List.of(new Block.Heading("Array "
                + first.id().number() + named(first) + facts(first.text(Field.USER), ArrayCard.states(array)))));
        screen.add(outcome.get(0));
        outcome.stream().skip(1).map(ScreenCard::ofFailures).forEach(screen::add);
        if (array.totals().runs() > 0 || array.states().containsKey(JobState.RUNNING)) {
            screen.add(Extra.GAUGES.of(gauges(array)));
        } else {
            screen.add(request(first));
        }
        ArrayCard.runningNow(array).ifPresent(now -> screen.add(Block.Lines.of("Running now: " + now + ".")));
        List<String> outliers = array.outliers().stream()
                .map(one -> one.run().id().label() + " (" + one.why() + ")")
                .toList();
        if (!outliers.isEmpty()) {
            screen.add(Extra.MORE_FINDINGS.of(
                    new Block.Bullets(List.of("Unlike the others: " + Human.few(outliers) + "."))));
        }
        screen.add(Extra.NOTES.of(ArrayCard.notes(array)));
        return both(labelled, screen);
    }

    static List<Block> ofDag(
            Run manager,
            Block opening,
            List<String> failures,
            List<Block> output,
            List<Block> table,
            List<Block> labelled) {
        List<Block> screen = new ArrayList<>(List.of(
                new Block.Heading("DAG " + manager.id().label() + named(manager) + facts(manager.text(Field.USER))),
                opening));
        screen.addAll(findings(failures));
        output.stream().map(ScreenCard::shortened).forEach(screen::add);
        table.stream().map(Extra.NOTES::of).forEach(screen::add);
        return both(labelled, screen);
    }

    private static List<Block> both(List<Block> labelled, List<Block> screen) {
        return List.of(
                new Block.Placed(Block.Placement.OFF_SCREEN, labelled),
                new Block.Placed(Block.Placement.SCREEN, screen));
    }

    /** The first finding always stays. */
    static List<Block> findings(List<String> sentences) {
        int kept = Math.min(1, sentences.size());
        return List.of(
                new Block.Bullets(sentences.subList(0, kept)),
                Extra.MORE_FINDINGS.of(new Block.Bullets(sentences.subList(kept, sentences.size()))));
    }

    /** The commands at the card's end name the failed tasks too, so their list can go. */
    private static Block ofFailures(Block block) {
        return block instanceof Block.Bullets ? Extra.FAILURES.of(block) : shortened(block);
    }

    /** Keeps as many of an output's last lines as fill a few rows, and always the last. */
    private static Block shortened(Block block) {
        if (!(block instanceof Block.Tip output)) {
            return block;
        }
        List<String> lines = output.lines();
        int first = lines.size();
        int rows = 0;
        while (first > 0) {
            rows += Screen.rows(lines.get(first - 1), WIDTH);
            if (rows > OUTPUT_ROWS && first < lines.size()) {
                break;
            }
            first--;
        }
        return Extra.OUTPUT.of(new Block.Tip(output.title(), lines.subList(first, lines.size())));
    }

    private static String title(Run run, int attempts, ZoneId zone) {
        String hosts = run.text(Field.NODE_LIST);
        long end = run.end();
        return "Job " + run.id().label() + named(run)
                + facts(
                        attempts > 1 ? "attempt " + run.attempt() + " of " + attempts : null,
                        run.text(Field.USER),
                        hosts == null ? null : Screen.cut(hosts, LONGEST_PLACE),
                        known(end) ? "ended " + Human.time(end, zone).replaceFirst(":\\d\\d$", "") : null);
    }

    private static String named(Run run) {
        String name = Workload.title(run);
        return name == null ? "" : ": " + Screen.cut(name, LONGEST_NAME);
    }

    private static String facts(@Nullable String... facts) {
        List<String> known = Stream.of(facts).filter(Objects::nonNull).toList();
        return known.isEmpty() ? "" : " (" + String.join(", ", known) + ")";
    }

    private static Block request(Run run) {
        Resources asked = run.job().requested();
        List<String> parts = Stream.of(
                        asked.cpus() > 0 ? Human.count(asked.cpus(), "CPU") : null,
                        bytes(asked.memoryBytes()),
                        asked.gpus() > 0 ? Human.count(asked.gpus(), "GPU") : null,
                        limit(run))
                .filter(Objects::nonNull)
                .toList();
        return new Block.Lines(
                parts.isEmpty()
                        ? List.of()
                        : List.of((run.id().inArray() ? "Each task asks for " : "It asks for ") + Human.listed(parts)
                                + "."));
    }

    private static Block gauges(Run run) {
        Resources held = run.job().allocated();
        Double busy = run.effectiveCpus();
        List<List<Human.Cell>> rows = new ArrayList<>();
        rows.add(row(
                "CPUs",
                busy == null ? null : Human.marked(Bounds.cpu(run), Human.number(busy)),
                count(held.cpus()),
                drawn(run, Track.CPU, run.cpuEfficiency()),
                Bounds.cpu(run),
                run.cpuEfficiency(),
                run.site()));
        rows.add(memory(run));
        rows.add(row(
                "Time",
                run.elapsedSeconds() == null ? null : Human.duration(run.elapsedSeconds()),
                limit(run),
                bar(run.timeEfficiency()),
                "",
                run.timeEfficiency(),
                null));
        if (held.gpus() > 0 || run.has(Note.GPU_SLICE)) {
            Double use = run.gpuUseAtMost();
            String mark = run.used().gpuEfficiency() == null ? "≤" : "";
            rows.add(row(
                    "GPUs",
                    use == null || held.gpus() <= 0
                            ? null
                            : Human.marked(mark, Human.number(use * (double) held.gpus())),
                    held.gpus() > 0 ? count(held.gpus()) : "a slice",
                    drawn(run, Track.GPU, use),
                    mark,
                    use,
                    run.site()));
        }
        long disk = run.amount(Field.DISK_USED_BYTES);
        Double diskShare = Amount.ratio(Amount.orNull(disk), Amount.orNull(run.amount(Field.DISK_REQUESTED_BYTES)));
        if (diskShare != null) {
            rows.add(row(
                    "Disk",
                    bytes(disk),
                    bytes(run.amount(Field.DISK_REQUESTED_BYTES)),
                    bar(diskShare),
                    "",
                    diskShare,
                    null));
        }
        return new Block.Aligned("lrllr", rows);
    }

    /** The last sample before a kill for memory can be far below the limit, which the job did reach. */
    private static List<Human.Cell> memory(Run run) {
        Resources held = run.job().allocated();
        boolean full = run.outOfMemory()
                && StepShares.killedOnShare(run) == null
                && held.nodes() == 1
                && known(held.memoryBytes())
                && requireNonNullElse(run.memoryEfficiency(), 0.0) < 1;
        if (full) {
            return row("Memory", "all", bytes(held.memoryBytes()), drawn(run, Track.MEMORY, 1.0), "≥", 1.0, run.site());
        }
        Long peak = run.used().peakBytes();
        return row(
                "Memory",
                peak == null ? null : Bounds.memory(run) + Human.shortBytes(peak),
                bytes(held.memoryBytes()),
                drawn(run, Track.MEMORY, run.memoryEfficiency()),
                Bounds.memory(run),
                run.memoryEfficiency(),
                run.site());
    }

    /** Low use of a limit that costs nothing has no {@code site} to be judged by. */
    private static List<Human.Cell> row(
            String label,
            @Nullable String used,
            @Nullable String held,
            String picture,
            String mark,
            @Nullable Double share,
            @Nullable Site site) {
        Tone tone = site == null ? Tone.PLAIN : Tone.ofEfficiency(share, site);
        return List.of(
                Human.Cell.of(label),
                used == null ? new Human.Cell("unknown", Tone.UNKNOWN_VALUE) : Human.Cell.of(used),
                Human.Cell.of(held == null ? "" : "of " + held),
                new Human.Cell(picture, tone),
                new Human.Cell(share == null ? "" : Human.marked(mark, Human.percent(share)), tone));
    }

    private static String drawn(Run run, Track track, @Nullable Double share) {
        Timeline timeline = TimelinePart.mayLackNodes(run) ? null : Timeline.of(run.job());
        return timeline != null && Track.knownIn(timeline).contains(track)
                ? track.sparkline(timeline, run.job().allocated(), CELLS)
                : bar(share);
    }

    private static String bar(@Nullable Double share) {
        if (share == null) {
            return "";
        }
        int filled = (int) Math.min(CELLS, Math.round(share * CELLS));
        return "█".repeat(filled) + "·".repeat(CELLS - filled);
    }

    private static Block gauges(ArrayOutcome array) {
        Run first = array.first();
        Resources each =
                first.job().started() ? first.job().allocated() : first.job().requested();
        List<List<Human.Cell>> rows = new ArrayList<>(List.of(Stream.of("", "Each has", "Usual use", "", "Highest")
                .map(Human.Cell::of)
                .toList()));
        rows.add(spread(array, "CPUs", ArrayCard.request(array, Resource.CPUS, Human::count), Measure.CPU_EFFICIENCY));
        rows.add(spread(
                array, "Memory", ArrayCard.request(array, Resource.MEMORY, Human::shortBytes), Measure.MEM_EFFICIENCY));
        rows.add(spread(
                array, "Time", ArrayCard.request(array, Resource.TIME, Human::duration), Measure.TIME_EFFICIENCY));
        if (each.gpus() > 0) {
            rows.add(usual("GPUs", count(each.gpus()), gpuUse(array.totals()), null, first.site()));
        }
        return new Block.Aligned("lrlrr", rows);
    }

    private static @Nullable Double gpuUse(Totals totals) {
        return Amount.ratio(totals.get(Sum.BUSY_GPU_SECONDS), totals.get(Sum.AVERAGED_GPU_SECONDS));
    }

    private static List<Human.Cell> spread(ArrayOutcome array, String label, @Nullable String held, Measure measure) {
        Distribution spread = array.spreads().stream()
                .filter(one -> one.measure() == measure && one.count() > 0)
                .findFirst()
                .orElse(null);
        return usual(
                label,
                held,
                spread == null ? null : spread.quantile(0.5),
                spread == null ? null : spread.quantile(1),
                measure == Measure.TIME_EFFICIENCY ? null : array.first().site());
    }

    private static List<Human.Cell> usual(
            String label,
            @Nullable String held,
            @Nullable Double usual,
            @Nullable Double highest,
            @Nullable Site site) {
        Tone tone = site == null ? Tone.PLAIN : Tone.ofEfficiency(usual, site);
        return List.of(
                Human.Cell.of(label),
                Human.Cell.of(requireNonNullElse(held, Human.NOT_KNOWN)),
                new Human.Cell(usual == null ? "unknown" : bar(usual), tone),
                new Human.Cell(usual == null ? "" : Human.percent(usual), tone),
                Human.Cell.of(highest == null ? "" : Human.percent(highest)));
    }

    private static @Nullable String count(long count) {
        return known(count) ? Human.count(count) : null;
    }

    private static @Nullable String bytes(long bytes) {
        return known(bytes) ? Human.shortBytes(bytes) : null;
    }

    private static @Nullable String limit(Run run) {
        long limit = run.job().times().limit();
        return known(limit) ? Human.duration(limit) : null;
    }
}
