/** Which nodes fail or slow their runs, compared like with like. */
@NullMarked
package jobeff.analysis.nodes;

import org.jspecify.annotations.NullMarked;
