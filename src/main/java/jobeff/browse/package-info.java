/** The terminal browser: panes that turn keys into lines, and the terminal that shows them. */
@NullMarked
package jobeff.browse;

import org.jspecify.annotations.NullMarked;
