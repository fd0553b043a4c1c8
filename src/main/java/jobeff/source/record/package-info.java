/** What {@code jobeff record} writes inside a job. docs/record.md has the format. */
@NullMarked
package jobeff.source.record;

import org.jspecify.annotations.NullMarked;
