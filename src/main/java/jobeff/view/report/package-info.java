/** What {@code report} says: a table of runs. */
@NullMarked
package jobeff.view.report;

import org.jspecify.annotations.NullMarked;
