/** Who is told of a habit, in what words, by which server, and the ledger that keeps anyone from being told twice. */
@NullMarked
package jobeff.notify;

import org.jspecify.annotations.NullMarked;
