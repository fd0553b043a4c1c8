/** JSON and JSON Lines. */
@NullMarked
package jobeff.report.json;

import org.jspecify.annotations.NullMarked;
