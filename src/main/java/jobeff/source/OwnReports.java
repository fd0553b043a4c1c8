package jobeff.source;

import java.util.regex.Pattern;

/** Knows jobeff's own reports, which hold results and must not be read back as accounting. */
final class OwnReports {
    private static final Pattern MARK = Pattern.compile(
            "\\A(?:\\{\\s*\"schema_version\"|# HELP jobeff_|\\s*<!DOCTYPE html>[\\s\\S]{0,600}<title>jobeff|[ |]{0,2}Job +\\| |"
                    + "[^\\n]{0,2000}\\b(?:cpu_efficiency|mem_efficiency|elapsed_seconds|core_seconds|mem_peak_bytes|low_runs)\\b[\",\\t\\r\\n])");

    private OwnReports() {}

    static boolean startWith(String head) {
        return MARK.matcher(head).lookingAt();
    }
}
