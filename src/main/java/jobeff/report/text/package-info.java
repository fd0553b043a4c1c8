/** Formats that people read as text: the terminal's, and Markdown. */
@NullMarked
package jobeff.report.text;

import org.jspecify.annotations.NullMarked;
