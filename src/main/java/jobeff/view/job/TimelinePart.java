package jobeff.view.job;

import java.util.List;
import java.util.stream.Stream;
import jobeff.analysis.diagnosis.Curve;
import jobeff.analysis.diagnosis.Episode;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.column.RunColumns;
import jobeff.model.Amount;
import jobeff.model.Note;
import jobeff.model.Run;
import jobeff.model.Timeline;
import jobeff.report.Block;
import jobeff.report.Table;
import jobeff.report.Track;
import jobeff.view.advise.CurveSentences;
import org.jspecify.annotations.Nullable;

/** A recorded run's use over time, and what that shows. */
final class TimelinePart {
    private record Point(Run run, Timeline.Moment moment) {}

    private record Shown(Run run, Episode episode, String text) {}

    private TimelinePart() {}

    static List<Block> of(Run run) {
        Timeline timeline = Timeline.of(run.job());
        if (timeline == null
                || timeline.lengthMillis() < 1000
                || Track.knownIn(timeline).isEmpty()) {
            return List.of();
        }
        return List.of(
                new Block.UseOverTime(
                        mayLackNodes(run)
                                ? "Use over time on the recorded nodes, against what the whole job had"
                                : "Use over time",
                        timeline,
                        run.job().allocated()),
                new Block.Bullets(shownBy(run).map(Shown::text).toList()));
    }

    /** Such a curve would show the other nodes as idle. */
    static boolean mayLackNodes(Run run) {
        return run.has(Note.RECORD_PARTIAL) && run.job().allocated().nodes() > 1;
    }

    private static Stream<Shown> shownBy(Run run) {
        Curve curve = Curve.of(run);
        CurveSentences sentences = new CurveSentences(run, curve);
        return curve.episodes().stream().map(episode -> new Shown(run, episode, sentences.of(episode)));
    }

    static Table<?> findings(List<Run> runs) {
        List<Column<Shown>> columns = identity().from(Shown::run);
        columns.add(Column.of(
                "finding",
                "Finding",
                Kind.TEXT,
                "",
                one -> one.episode.symptom().code()));
        columns.add(Column.of("text", "What it shows", Kind.TEXT, "", Shown::text));
        return Table.of(
                "timeline_findings",
                columns,
                runs.stream().flatMap(TimelinePart::shownBy).toList());
    }

    static Table<?> points(List<Run> runs) {
        List<Column<Point>> columns = identity().from(Point::run);
        columns.addAll(List.of(
                Column.of("offset_seconds", "Until", Kind.DURATION, "", one -> one.moment.offsetMillis() / 1000.0),
                Column.of("cpus_busy", "CPUs busy", Kind.NUMBER, "", one -> orNull(one.moment.cpusBusy())),
                Column.of("mem_bytes", "Memory", Kind.BYTES, "", one -> Amount.orNull(one.moment.memoryBytes())),
                Column.of("gpu_utilization", "GPU use", Kind.RATIO, "", one -> orNull(one.moment.meanGpuUse())),
                Column.of(
                        "gpu_mem_bytes",
                        "GPU mem",
                        Kind.BYTES,
                        "",
                        one -> Amount.orNull(one.moment.gpuMemoryBytes()))));
        return Table.of(
                "timeline",
                columns,
                runs.stream().flatMap(TimelinePart::pointsOf).toList());
    }

    private static Catalogue<Run> identity() {
        return new Catalogue<>(RunColumns.CATALOGUE.pick("job_id", "attempt"));
    }

    private static Stream<Point> pointsOf(Run run) {
        return Stream.ofNullable(Timeline.of(run.job()))
                .flatMap(timeline -> timeline.points().stream())
                .map(moment -> new Point(run, moment));
    }

    private static @Nullable Double orNull(double value) {
        return Double.isNaN(value) ? null : value;
    }
}
