package jobeff.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import gg.jte.generated.precompiled.JtechartGenerated;
import gg.jte.generated.precompiled.JtepageGenerated;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.WriterOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Consumer;
import jobeff.model.Failure;
import jobeff.report.Block;
import jobeff.report.Report;
import jobeff.report.Reporter;
import jobeff.report.Style;

/** The page as one file that needs no network, or its first chart as an SVG file. The templates escape every text. */
public final class HtmlReporter implements Reporter {
    private static final long MOST_BYTES = 4_900_000;

    private final boolean chartAlone;

    public HtmlReporter(boolean chartAlone) {
        this.chartAlone = chartAlone;
    }

    private static String markup(Consumer<OwaspHtmlTemplateOutput> template) {
        gg.jte.output.StringOutput html = new gg.jte.output.StringOutput();
        template.accept(new OwaspHtmlTemplateOutput(html));
        return html.toString();
    }

    private static List<String> subpages(WebPage page, Report report, List<Block> blocks) {
        List<String> parts = blocks.parallelStream()
                .filter(Block.Subpage.class::isInstance)
                .map(Block.Subpage.class::cast)
                .map(subpage -> markup(output -> gg.jte.generated.precompiled.JtesubpageGenerated.render(
                                output,
                                null,
                                subpage,
                                WebPage.of(report, subpage.blocks().get()).groups()))
                        .replace(">\n<", "><"))
                .toList();
        long room = parts.isEmpty()
                ? 0
                : MOST_BYTES
                        - markup(output -> JtepageGenerated.render(output, null, page))
                                .getBytes(UTF_8)
                                .length;
        int kept = 0;
        while (kept < parts.size() && (room -= parts.get(kept).getBytes(UTF_8).length + 2L) > 0) {
            kept++;
        }
        return parts.subList(0, kept);
    }

    /** Paragraphs and tips, as simple as a mail reader needs them. */
    public static String mail(List<Block> body) {
        return markup(output -> gg.jte.generated.precompiled.JtemailGenerated.render(output, null, body));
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
                WebPage page = WebPage.of(
                        report,
                        blocks.stream()
                                .filter(block -> !(block instanceof Block.Subpage))
                                .toList());
                JtepageGenerated.render(output, null, page.with(subpages(page, report, blocks)));
            }
        } catch (UncheckedIOException cause) {
            throw requireNonNull(cause.getCause());
        }
    }
}
