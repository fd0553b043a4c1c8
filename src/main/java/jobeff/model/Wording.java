package jobeff.model;

import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The words that differ between schedulers. A clause is empty where there is nothing to say.
 *
 * @param waiting what the scheduler's users call a job that waits
 * @param reasons turns the scheduler's reason for a wait into a sentence that starts with "It"
 * @param whyCpuUncertain a clause on why CPU time may be only a lower bound
 * @param notes the sentences that replace a note's usual one
 * @param whyNoUsage a clause on why a whole input may lack any record of use
 * @param whyNoGpuUse a clause on what it takes to record the use of GPUs
 * @param whyNoComments a clause on why Snakemake's jobs may not show their rule
 * @param losingExitCodes the releases that lose a part of an exit code, as in "before Slurm 25.11"
 */
public record Wording(
        String waiting,
        UnaryOperator<String> reasons,
        String whyCpuUncertain,
        Map<Note, String> notes,
        String whyNoUsage,
        String whyNoGpuUse,
        String whyNoComments,
        String losingExitCodes) {
    public Wording(String waiting, UnaryOperator<String> reasons, String whyCpuUncertain, Map<Note, String> notes) {
        this(waiting, reasons, whyCpuUncertain, notes, "", "", "", "");
    }

    public static String plainReason(String reason) {
        return "It waits, for the reason " + reason + ".";
    }

    public String whyWaiting(String reason) {
        return reasons.apply(reason);
    }

    public String sentence(Note note) {
        return notes.getOrDefault(note, note.sentence());
    }
}
