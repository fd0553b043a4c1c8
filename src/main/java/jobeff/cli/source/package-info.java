/** The lists of schedulers and other sources. Nothing else outside their packages names one. */
@NullMarked
package jobeff.cli.source;

import org.jspecify.annotations.NullMarked;
