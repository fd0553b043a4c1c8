package jobeff.source.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import jobeff.model.Job;
import jobeff.model.ShellWords;
import jobeff.source.script.SubmitLine;
import org.jspecify.annotations.Nullable;

/** A script's arguments, which Slurm records without their quotes. Only the files and the script can show where those were. */
record SbatchArguments(List<String> values, boolean certain) {
    private static final int LONGEST_PATH_WORDS = 12;

    /**
     * {@code taken} is the script's count of arguments, or 0. Null where the files allow several readings, or there are more words than
     * that count, since those may have been one argument in quotes or arguments that the script ignores.
     */
    static @Nullable SbatchArguments of(Job job, List<String> words, int taken) {
        List<String> values = words.contains("") ? null : joinedByFiles(job, words);
        if (values == null) {
            return null;
        }
        boolean allFiles = values.stream().allMatch(value -> isFile(job, value));
        return taken == 0 || values.size() <= taken
                ? new SbatchArguments(values, words.size() < 2 || values.size() == taken || allFiles)
                : null;
    }

    /** Null where the files allow more than one way. */
    private static @Nullable List<String> joinedByFiles(Job job, List<String> words) {
        List<String> values = new ArrayList<>();
        int next = 0;
        for (int at = 0; at < words.size(); at++) {
            int from = at;
            int[] ends = IntStream.rangeClosed(from + 2, Math.min(words.size(), from + LONGEST_PATH_WORDS))
                    .filter(end -> isFile(job, String.join(" ", words.subList(from, end))))
                    .toArray();
            if (ends.length > 1 || (ends.length == 1 && from < next)) {
                return null;
            }
            if (from >= next) {
                next = ends.length == 0 ? from + 1 : ends[0];
                List<String> parts = words.subList(from, next);
                if (parts.size() > 1 && parts.stream().anyMatch(part -> isFile(job, part))) {
                    return null;
                }
                values.add(String.join(" ", parts));
            }
        }
        return values;
    }

    private static boolean isFile(Job job, String argument) {
        return SubmitLine.file(job, argument.replaceFirst("^-[^= ]*=(?=.)", "")).exists();
    }

    String assumption() {
        return "Slurm does not record quotes, so this assumes "
                + (values.size() == 1 ? "one argument: " : values.size() + " arguments: ") + ShellWords.line(values);
    }
}
