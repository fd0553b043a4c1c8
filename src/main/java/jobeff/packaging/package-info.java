/** What only the build and the launcher run: man pages, completions and the training run. */
@NullMarked
package jobeff.packaging;

import org.jspecify.annotations.NullMarked;
