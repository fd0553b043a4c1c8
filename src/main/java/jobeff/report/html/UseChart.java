package jobeff.report.html;

import java.util.List;
import java.util.Map;
import jobeff.model.Timeline;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Track;

/** A run's use over time, as a strip for each resource. */
final class UseChart {
    private static final int STRETCHES = 80;
    private static final double HEIGHT = 44;
    private static final Map<Track, String> STYLES = Map.of(Track.CPU, "s0", Track.MEMORY, "s3", Track.GPU, "s1");

    private UseChart() {}

    static Drawing of(Block.UseOverTime chart) {
        Canvas canvas = new Canvas(chart.title(), "the top of each strip is the amount at its right");
        double y = Canvas.TOP;
        for (Track track : Track.knownIn(chart.timeline())) {
            canvas.text(0, y + 4, "", track.label());
            canvas.text(Canvas.WIDTH, y + 4, "quiet end", track.scale(chart.timeline(), chart.held()));
            strip(canvas, chart, track, y + 9);
            y += HEIGHT + 24;
        }
        canvas.text(0, y, "quiet", Human.duration(0));
        canvas.text(Canvas.WIDTH, y, "quiet end", chart.length());
        return canvas.finish(y);
    }

    private static void strip(Canvas canvas, Block.UseOverTime chart, Track track, double top) {
        Timeline even = chart.timeline().resampled(0, chart.timeline().lengthMillis(), STRETCHES);
        List<Timeline.Moment> points = even.points();
        double[] heights = track.heights(chart.timeline(), chart.held(), STRETCHES);
        double width = (double) Canvas.WIDTH / STRETCHES;
        canvas.box(0, top, Canvas.WIDTH, HEIGHT, "free", "");
        for (int place = 0; place < STRETCHES; place++) {
            String from = "From " + Human.duration(even.startOf(place) / 1000.0) + ": ";
            if (Double.isNaN(heights[place])) {
                canvas.box(place * width, top, width, HEIGHT, "unknown", from + "unknown");
                continue;
            }
            double height = Math.max(0.6, heights[place] * HEIGHT);
            String hint = from + track.words(track.use(points.get(place)));
            canvas.box(place * width, top + HEIGHT - height, width, height, STYLES.getOrDefault(track, ""), hint);
        }
    }
}
