/** The records that every other package speaks in. Nothing here knows a scheduler's syntax. */
@NullMarked
package jobeff.model;

import org.jspecify.annotations.NullMarked;
