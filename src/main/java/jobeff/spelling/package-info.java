/** Suggestions for mistyped names, on the command line and in settings. */
@NullMarked
package jobeff.spelling;

import org.jspecify.annotations.NullMarked;
