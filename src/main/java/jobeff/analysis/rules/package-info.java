/** The rules by which {@code notify} finds users to write to. */
@NullMarked
package jobeff.analysis.rules;

import org.jspecify.annotations.NullMarked;
