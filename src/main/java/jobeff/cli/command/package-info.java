/** A class for each command, which turns its options into a request and writes the answer. */
@NullMarked
package jobeff.cli.command;

import org.jspecify.annotations.NullMarked;
