/** What {@code queue} says: the jobs that run and wait, and their health. */
@NullMarked
package jobeff.view.queue;

import org.jspecify.annotations.NullMarked;
