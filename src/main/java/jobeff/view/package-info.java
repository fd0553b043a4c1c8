/** What each command shows: its sections for programs, its page for people, and its metrics. */
@NullMarked
package jobeff.view;

import org.jspecify.annotations.NullMarked;
