/** Every column, defined once, for all formats, --columns, --sort, the help and the docs. */
@NullMarked
package jobeff.column;

import org.jspecify.annotations.NullMarked;
