/** Slurm's JSON, from 21.08 on. */
@NullMarked
package jobeff.source.slurm.json;

import org.jspecify.annotations.NullMarked;
