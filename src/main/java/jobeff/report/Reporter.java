package jobeff.report;

import java.io.IOException;
import java.io.Writer;

/** Writes a report in one format. */
public interface Reporter {
    void write(Report report, Style style, Writer out) throws IOException;
}
