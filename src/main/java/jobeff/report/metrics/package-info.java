/** Formats for metric stores. */
@NullMarked
package jobeff.report.metrics;

import org.jspecify.annotations.NullMarked;
