/** What {@code job} says: the cards of a run, an array and a DAG, and what to run next. */
@NullMarked
package jobeff.view.job;

import org.jspecify.annotations.NullMarked;
