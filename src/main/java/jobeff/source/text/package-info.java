/** Scanning delimited bytes quickly, for any scheduler. */
@NullMarked
package jobeff.source.text;

import org.jspecify.annotations.NullMarked;
