/** What recurs among runs, and all that is particular to the workflow engines that submit them. */
@NullMarked
package jobeff.analysis.workload;

import org.jspecify.annotations.NullMarked;
