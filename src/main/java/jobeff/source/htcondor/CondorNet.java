package jobeff.source.htcondor;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Job;

/** A job's second start with more memory: the lines that ask for it, and the trace that it leaves in the job's ad. */
final class CondorNet {
    /** The word in {@link Field#REQUEST_FORM} for a job from a release that has this command. */
    static final String COMMAND = "retry_request_memory";

    /** A release moves the hold's code to LastHoldReasonCode, so this holds only for the first hold for memory. */
    static final String RELEASE =
            "((HoldReasonCode == 34 && HoldReasonSubCode =!= 104) || (HoldReasonCode == 21 && HoldReasonSubCode == 102))"
                    + " && LastHoldReasonCode =!= 34 && LastHoldReasonCode =!= 21";

    private static final String GROWS = "ifThenElse(LastHoldReasonCode =?= 34 || LastHoldReasonCode =?= 21, ";

    /** The larger and the first request, in MiB. */
    static final Pattern GROWING = Pattern.compile(Pattern.quote(GROWS) + "(\\d{1,9}), *(\\d{1,9})\\)");

    private static final Pattern VERSION = Pattern.compile("\\$CondorVersion: (\\d{1,3})\\.(\\d{1,3})\\.");
    private static final Pattern ONE_SIZE = Pattern.compile("SET RequestMemory (\\d{1,9})\\s*$");

    private CondorNet() {}

    static String growing(long firstBytes, long laterBytes) {
        return GROWS + Changes.mebibytes(laterBytes) + ", " + Changes.mebibytes(firstBytes) + ")";
    }

    /** It came in 25.2. */
    static boolean releaseHasCommand(Ad ad) {
        Matcher version = VERSION.matcher(requireNonNullElse(ad.text(Attribute.CondorVersion), ""));
        return version.lookingAt()
                && Integer.parseInt(version.group(1)) * 1000 + Integer.parseInt(version.group(2)) >= 25_002;
    }

    static boolean hasCommand(Job job) {
        return requireNonNullElse(job.text(Field.REQUEST_FORM), "").contains(COMMAND);
    }

    /** Whether a retry has put another size in RequestMemory. A job that has ended keeps no reason for its eviction (25.14). */
    static boolean rewritten(Ad ad) {
        String transform = ad.text(Attribute.TransformBody_RequestMemory);
        if (transform == null || ad.number(Attribute.NumVacates) <= 0) {
            return false;
        }
        Matcher size = ONE_SIZE.matcher(transform);
        if (size.find()) {
            return Long.parseLong(size.group(1)) == ad.number(Attribute.RequestMemory);
        }
        // Of the forms with several sizes, only a list shows how far it has got.
        return !transform.contains("RetryRequestMemory") || ad.has(Attribute.RetryRequestMemoryIndex);
    }
}
