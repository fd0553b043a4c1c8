/** Writes and reads Parquet files, for the history and for output. */
@NullMarked
package jobeff.parquet;

import org.jspecify.annotations.NullMarked;
