/** Figures over runs: selection, totals, groups, distributions, energy and the queue. */
@NullMarked
package jobeff.analysis;

import org.jspecify.annotations.NullMarked;
