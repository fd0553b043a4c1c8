/** From jobs and steps, in any order and with any repeats, to runs. */
@NullMarked
package jobeff.analysis.rollup;

import org.jspecify.annotations.NullMarked;
