/** Slurm: what it brings to jobeff, and the spellings of values that its text and JSON share. */
@NullMarked
package jobeff.source.slurm;

import org.jspecify.annotations.NullMarked;
