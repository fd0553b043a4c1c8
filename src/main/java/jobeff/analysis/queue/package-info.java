/** What is running and waiting now, and whether that is healthy. */
@NullMarked
package jobeff.analysis.queue;

import org.jspecify.annotations.NullMarked;
