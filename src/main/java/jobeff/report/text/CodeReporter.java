package jobeff.report.text;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import jobeff.report.Block;
import jobeff.report.Report;
import jobeff.report.Reporter;
import jobeff.report.Style;

/** Only a page's lines to paste, as a file for another program. */
public final class CodeReporter implements Reporter {
    @Override
    public void write(Report report, Style style, Writer out) throws IOException {
        for (Block block : report.textPage(style)) {
            for (String line : block instanceof Block.Code code ? code.lines() : List.<String>of()) {
                out.write(line + "\n");
            }
        }
    }
}
