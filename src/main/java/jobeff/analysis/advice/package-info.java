/** What to ask for next time, and the replay that tests the advice on the user's own history. */
@NullMarked
package jobeff.analysis.advice;

import org.jspecify.annotations.NullMarked;
