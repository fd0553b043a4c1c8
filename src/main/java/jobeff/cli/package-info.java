/** The process: its surroundings, the choice of command, exit statuses, and the list of schedulers. */
@NullMarked
package jobeff.cli;

import org.jspecify.annotations.NullMarked;
