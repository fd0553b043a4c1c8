/** HTCondor: asking its schedds, and reading job ads as JSON or in their long form. */
@NullMarked
package jobeff.source.htcondor;

import org.jspecify.annotations.NullMarked;
