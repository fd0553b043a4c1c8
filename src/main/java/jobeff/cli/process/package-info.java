/** What a command takes from its process: variables, streams, the terminal and the release. */
@NullMarked
package jobeff.cli.process;

import org.jspecify.annotations.NullMarked;
