package jobeff.analysis.advice;

import java.io.File;
import org.jspecify.annotations.Nullable;

/**
 * One of the parts of a workload whose runs came from different scripts.
 *
 * @param script null for the rest: the runs whose scripts are unknown, or are a series, as with one script for each sample
 * @param shortPath the end of the script's path, from where it differs from those of the workload's other scripts
 */
public record ScriptGroup(@Nullable File script, String shortPath) {
    static final ScriptGroup REST = new ScriptGroup(null, "");
}
