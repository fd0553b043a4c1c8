/** What {@code summary} says: its page, with pictures and the parts that open from it. */
@NullMarked
package jobeff.view.summary;

import org.jspecify.annotations.NullMarked;
