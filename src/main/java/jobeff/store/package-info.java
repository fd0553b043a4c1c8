/** Runs to scan, kept in memory as packed entries. */
@NullMarked
package jobeff.store;

import org.jspecify.annotations.NullMarked;
