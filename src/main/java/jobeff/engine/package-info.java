/** From a request to its answer and warnings. It knows no command line, and prints nothing. */
@NullMarked
package jobeff.engine;

import org.jspecify.annotations.NullMarked;
