package jobeff.analysis.rollup;

import java.util.List;
import jobeff.model.Job;
import jobeff.model.Step;

/**
 * The records of one run, each once.
 *
 * @param segments one job record, or one for each size that a resized job had
 */
record Attempt(int number, List<Job> segments, List<Step> steps) {
    Job last() {
        return segments.get(segments.size() - 1);
    }
}
