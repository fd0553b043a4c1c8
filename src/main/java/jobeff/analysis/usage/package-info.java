/** What was held on each day, against capacity and against budgets. Runs are clipped to the days that they span. */
@NullMarked
package jobeff.analysis.usage;

import org.jspecify.annotations.NullMarked;
