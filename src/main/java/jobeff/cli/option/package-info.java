/** The groups of options that commands share. */
@NullMarked
package jobeff.cli.option;

import org.jspecify.annotations.NullMarked;
