/** HTCondor: asking its schedds, and reading job ads, as JSON or in their long form, and event logs. */
@NullMarked
package jobeff.source.htcondor;

import org.jspecify.annotations.NullMarked;
