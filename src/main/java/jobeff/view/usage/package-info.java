/** What {@code usage} says: use against capacity, and budgets. */
@NullMarked
package jobeff.view.usage;

import org.jspecify.annotations.NullMarked;
