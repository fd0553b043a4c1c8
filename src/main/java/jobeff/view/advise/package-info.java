/** What {@code advise} says: its page, and the sentences that cards and summaries repeat. */
@NullMarked
package jobeff.view.advise;

import org.jspecify.annotations.NullMarked;
