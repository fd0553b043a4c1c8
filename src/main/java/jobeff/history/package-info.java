/** A directory of Parquet files with every finished run: keeping it up to date, and reading it. docs/history.md has the format. */
@NullMarked
package jobeff.history;

import org.jspecify.annotations.NullMarked;
