/** What a card shows of a job or array, and a summary of a period and its groups. */
@NullMarked
package jobeff.analysis.detail;

import org.jspecify.annotations.NullMarked;
