/** The commands, their options, and the wiring of sources, views and reporters. */
@NullMarked
package jobeff.cli;

import org.jspecify.annotations.NullMarked;
