/** OpenPBS, PBS Pro and Torque. */
@NullMarked
package jobeff.source.pbs;

import org.jspecify.annotations.NullMarked;
