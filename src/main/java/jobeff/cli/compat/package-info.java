/** Stand-ins for seff, reportseff and smail. They translate options and layout, and the figures are jobeff's. */
@NullMarked
package jobeff.cli.compat;

import org.jspecify.annotations.NullMarked;
