/** Parquet, for any table and for the history's files. */
@NullMarked
package jobeff.report.parquet;

import org.jspecify.annotations.NullMarked;
