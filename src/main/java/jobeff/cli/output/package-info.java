/** The list of formats, and where output goes. */
@NullMarked
package jobeff.cli.output;

import org.jspecify.annotations.NullMarked;
