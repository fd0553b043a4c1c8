/** The pages that {@code browse} shows above its lists. */
@NullMarked
package jobeff.view.browse;

import org.jspecify.annotations.NullMarked;
