package jobeff.source.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the rule in the path of a plain benchmark, which has nothing else to name it. */
final class BenchmarkPaths {
    private static final int SHARED_LETTERS = 5;
    private final Map<String, Set<String>> directoriesByStem = new HashMap<>();
    private final Map<String, Set<String>> stemsByStart = new HashMap<>();

    /** The parts of a file's path below what the user named, with no ending. The first is the directory above them. */
    static List<String> parts(String file, String origin) {
        String below = file.startsWith(origin) && !file.equals(origin)
                ? file.substring(origin.length())
                : "/" + Path.of(file).getFileName();
        Path above = Path.of(origin).toAbsolutePath().normalize();
        List<String> parts = new ArrayList<>(
                List.of(String.valueOf(requireNonNullElse(file.equals(origin) ? above.getParent() : above, above)
                        .getFileName())));
        for (String part : below.replaceFirst("(?i)(?:[._](?:benchmarks?|bench|txt|tsv|csv|jsonl|log|gz))+$", "")
                .split("[/:]", -1)) {
            if (part.matches("(?i)benchmarks?")) {
                parts.subList(1, parts.size()).clear();
            } else if (!part.isBlank()) {
                parts.add(part.strip());
            }
        }
        return parts;
    }

    void add(List<String> parts) {
        directoriesByStem.computeIfAbsent(stem(parts), stem -> new HashSet<>()).add(directory(parts));
        stemsByStart.computeIfAbsent(start(parts), start -> new HashSet<>()).add(stem(parts));
    }

    private static String stem(List<String> parts) {
        return parts.get(parts.size() - 1);
    }

    private static String directory(List<String> parts) {
        return String.join("/", parts.subList(0, parts.size() - 1));
    }

    private static String start(List<String> parts) {
        return directory(parts) + "/"
                + stem(parts).substring(0, Math.min(SHARED_LETTERS, stem(parts).length()));
    }

    /** The path without the parts that look like samples. */
    String rule(List<String> parts) {
        List<String> kept = new ArrayList<>();
        for (int index = 1; index < parts.size() - 1; index++) {
            if (!numbered(parts.get(index))) {
                kept.add(parts.get(index));
            }
        }
        boolean sample = !kept.isEmpty()
                && (requireNonNull(directoriesByStem.get(stem(parts))).size() > 2
                        || requireNonNull(stemsByStart.get(start(parts))).size() > 1
                        || stem(parts).chars().anyMatch(Character::isDigit));
        String words = Stream.of(stem(parts).split("\\."))
                .filter(word -> !numbered(word))
                .collect(Collectors.joining("."));
        if (!sample && !words.isEmpty() && !(kept.size() == 1 && parts.size() == 3)) {
            kept.add(words);
        }
        return kept.isEmpty() ? parts.get(0) : String.join("/", kept);
    }

    /** As S1, SRR8391423 or sample_12, and not as bowtie2 or mutect2_bam. */
    private static boolean numbered(String word) {
        return word.matches("(?:.*\\d\\d.*|[A-Z]*[_-]?\\d+|(?i:sample|chr|rep)[_-]?\\d+)(?:[_-].*)?");
    }
}
