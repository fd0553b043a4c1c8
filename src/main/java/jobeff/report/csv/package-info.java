/** CSV and TSV. */
@NullMarked
package jobeff.report.csv;

import org.jspecify.annotations.NullMarked;
