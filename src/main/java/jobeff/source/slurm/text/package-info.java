/** sacct's text, in every form in which it is saved. */
@NullMarked
package jobeff.source.slurm.text;

import org.jspecify.annotations.NullMarked;
