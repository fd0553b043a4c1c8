/** Slurm: asking sacct, sstat and squeue, and reading sacct's output in every form in which it is saved. */
@NullMarked
package jobeff.source.slurm;

import org.jspecify.annotations.NullMarked;
