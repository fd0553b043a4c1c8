package jobeff.model;

import static jobeff.model.Amount.UNKNOWN;

import org.jspecify.annotations.Nullable;

/**
 * What only some schedulers record about a job.
 *
 * @param evictedSeconds elapsed time of the starts whose work was thrown away
 * @param snapshot when the job was seen in the queue; unknown for a job from the history
 * @param submitter the fair-share record that the job is charged to
 * @param forwarded the job stands for one that is queued elsewhere too
 */
public record Extras(
        long starts,
        long evictedSeconds,
        long diskRequestedBytes,
        long diskUsedBytes,
        long networkInBytes,
        long networkOutBytes,
        long inputBytes,
        long snapshot,
        @Nullable String holdReason,
        @Nullable String site,
        @Nullable String submitter,
        boolean remote,
        boolean forwarded) {

    public static final Extras NONE = new Extras(
            UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, null, null, null, false, false);

    public Extras withTexts(@Nullable String newHoldReason, @Nullable String newSite, @Nullable String newSubmitter) {
        return new Extras(
                starts,
                evictedSeconds,
                diskRequestedBytes,
                diskUsedBytes,
                networkInBytes,
                networkOutBytes,
                inputBytes,
                snapshot,
                newHoldReason,
                newSite,
                newSubmitter,
                remote,
                forwarded);
    }
}
