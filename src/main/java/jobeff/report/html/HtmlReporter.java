package jobeff.report.html;

import static java.util.Objects.requireNonNull;

import gg.jte.generated.precompiled.JtechartGenerated;
import gg.jte.generated.precompiled.JtepageGenerated;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.WriterOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import jobeff.model.Failure;
import jobeff.report.Block;
import jobeff.report.Report;
import jobeff.report.Reporter;
import jobeff.report.Style;

/** The page as one file that needs no network, or its first chart as an SVG file. The templates escape every text. */
public final class HtmlReporter implements Reporter {
    private final boolean chartAlone;

    public HtmlReporter(boolean chartAlone) {
        this.chartAlone = chartAlone;
    }

    /** Paragraphs and tips, as simple as a mail reader needs them. */
    public static String mail(List<Block> body) {
        gg.jte.output.StringOutput html = new gg.jte.output.StringOutput();
        gg.jte.generated.precompiled.JtemailGenerated.render(new OwaspHtmlTemplateOutput(html), null, body);
        return html.toString();
    }

    @Override
    public void write(Report report, Style style, Writer out) throws IOException {
        List<Block> blocks = report.webPage(style);
        OwaspHtmlTemplateOutput output = new OwaspHtmlTemplateOutput(new WriterOutput(out));
        try {
            if (chartAlone) {
                Block.Chart chart = blocks.stream()
                        .filter(Block.Chart.class::isInstance)
                        .map(Block.Chart.class::cast)
                        .findFirst()
                        .orElseThrow(() -> Failure.usage("this output has no chart to write as SVG"));
                JtechartGenerated.render(output, null, Charts.of(chart, report.zone()), true);
            } else {
                JtepageGenerated.render(output, null, WebPage.of(report, blocks));
            }
        } catch (UncheckedIOException cause) {
            throw requireNonNull(cause.getCause());
        }
    }
}
