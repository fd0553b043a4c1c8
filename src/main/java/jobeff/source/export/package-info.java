/** jobeff's own archive: jobs and steps as they were read, before any roll-up, in JSON Lines. docs/export.md has the format. */
@NullMarked
package jobeff.source.export;

import org.jspecify.annotations.NullMarked;
