/** A run's labels and figures as a row, and many rows as columns of primitives: the one compact form of a run. */
@NullMarked
package jobeff.analysis.table;

import org.jspecify.annotations.NullMarked;
