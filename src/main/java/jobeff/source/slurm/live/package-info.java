/** Asking sacct, sstat and squeue. */
@NullMarked
package jobeff.source.slurm.live;

import org.jspecify.annotations.NullMarked;
