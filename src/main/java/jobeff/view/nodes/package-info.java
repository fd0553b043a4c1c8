/** What {@code nodes} says: suspects, and the evidence against them. */
@NullMarked
package jobeff.view.nodes;

import org.jspecify.annotations.NullMarked;
