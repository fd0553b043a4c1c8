/** The analyses that join several others: a period at a glance, and what happened to a job. */
@NullMarked
package jobeff.analysis.story;

import org.jspecify.annotations.NullMarked;
