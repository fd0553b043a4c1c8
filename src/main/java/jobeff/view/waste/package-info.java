/** What {@code waste} says: a table of groups. */
@NullMarked
package jobeff.view.waste;

import org.jspecify.annotations.NullMarked;
