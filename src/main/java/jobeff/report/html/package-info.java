/** One self-contained web page, or one chart alone. Types are public only because the templates read them. */
@NullMarked
package jobeff.report.html;

import org.jspecify.annotations.NullMarked;
