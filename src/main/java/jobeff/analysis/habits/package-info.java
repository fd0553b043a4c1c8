/** Which users have a costly habit, judged from measured figures alone. */
@NullMarked
package jobeff.analysis.habits;

import org.jspecify.annotations.NullMarked;
