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
    /** Ends the name of a workload whose rule cannot be told. No rule has such a name, so it gets no lines. */
    static final String UNCLEAR = "/?";

    private static final String BENCHMARKS = "(?i)benchmarks?";
    private static final String ENDINGS = "(?i)(?:[._](?:benchmarks?|bench|txt|tsv|csv|jsonl|log|gz))+$";
    /** The ending of a data file that was a wildcard's value. */
    private static final String DATA_ENDINGS =
            "(?i)(?:\\.(?:fastq|fq|fasta|fa|fna|faa|bam|sam|cram|vcf|bcf|bed|gz|bz2))+(?=\\.|$)";
    /** As S1, A, SRR8391423 or sampleB, and not as bowtie2 or mutect2. */
    private static final String SAMPLE =
            ".*\\d\\d.*|[A-Z]*\\d+[A-Z]*|[A-Z]|(?i:sample|chr|rep)(?:\\d+|[A-Z])|(?i:sample)";

    private final Map<String, Set<String>> stemsByDirectory = new HashMap<>();
    private final Map<String, Set<String>> directoriesByStem = new HashMap<>();
    private final Map<String, Boolean> numberedDirectories = new HashMap<>();
    private final Map<String, Map<String, Long>> endsByDirectory = new HashMap<>();

    /** The parts of a file's path below what the user named, with no ending. The first is the directory above them. */
    static List<String> parts(String file, String origin) {
        Path named = Path.of(origin).toAbsolutePath().normalize();
        boolean below = file.startsWith(origin) && !file.equals(origin);
        Path above = file.equals(origin) ? requireNonNullElse(named.getParent(), named) : named;
        String rest =
                below ? file.substring(origin.length()) : "/" + Path.of(file).getFileName();
        String name = String.valueOf(above.getFileName());
        boolean inBenchmarks = above.getParent() != null
                && String.valueOf(above.getParent().getFileName()).matches(BENCHMARKS);
        return inBenchmarks ? split("benchmarks", name + "/" + rest) : split(name, rest);
    }

    /** The same for a path that a joined table gives. */
    static List<String> parts(String path) {
        return split("benchmarks", path);
    }

    private static List<String> split(String above, String path) {
        List<String> parts = new ArrayList<>(List.of(above));
        for (String part : path.replaceFirst(ENDINGS, "").split("[/:]", -1)) {
            if (part.matches(BENCHMARKS) && !path.replaceFirst(ENDINGS, "").endsWith(part)) {
                parts.subList(1, parts.size()).clear();
            } else if (!part.isBlank() && !part.matches("\\.\\.?")) {
                parts.add(part.strip());
            }
        }
        return parts;
    }

    void add(List<String> parts) {
        stemsByDirectory
                .computeIfAbsent(directory(parts), directory -> new HashSet<>())
                .add(stem(parts));
        directoriesByStem.computeIfAbsent(stem(parts), stem -> new HashSet<>()).add(directory(parts));
    }

    private static String stem(List<String> parts) {
        return parts.get(parts.size() - 1);
    }

    private static String directory(List<String> parts) {
        return String.join("/", parts.subList(0, parts.size() - 1));
    }

    /** The path without the parts that look like samples. Where more than one name is left, any of them may be the rule. */
    String rule(List<String> parts) {
        List<String> kept = new ArrayList<>(parts.subList(1, Math.max(1, parts.size() - 1)));
        kept.removeIf(BenchmarkPaths::sampleDirectory);
        String stem = stem(parts);
        String words = withoutSamples(stem);
        if (kept.isEmpty() && words.isEmpty()) {
            return parts.get(0).matches(BENCHMARKS) ? parts.get(0) + UNCLEAR : parts.get(0);
        }
        if (kept.isEmpty()) {
            return words.matches("\\w+") && !(words.equals(stem) && crossed(parts)) ? words : words + UNCLEAR;
        }
        String directories = String.join("/", kept);
        if (words.isEmpty() || (kept.size() == 1 && (!words.equals(stem) || numberedAlike(parts)))) {
            return directories;
        }
        // In align/liver and liver/align, either part may be the sample.
        boolean repeated = requireNonNull(directoriesByStem.get(stem)).size() > 2;
        return (kept.size() == 1 || repeated ? directories : directories + "/" + words) + UNCLEAR;
    }

    private static boolean sampleDirectory(String name) {
        return name.split("[_-]", -1)[0].matches(SAMPLE) || withoutSamples(name).isEmpty();
    }

    private static String withoutSamples(String stem) {
        return Stream.of(stem.replaceAll(DATA_ENDINGS, "").split("\\."))
                .map(word -> Stream.of(word.split("_"))
                        .filter(piece -> !piece.matches(SAMPLE))
                        .collect(Collectors.joining("_")))
                .filter(word -> !word.isEmpty())
                .collect(Collectors.joining("."));
    }

    /** As align/wt1 beside align/wt2. */
    private boolean numberedAlike(List<String> parts) {
        return numberedDirectories.computeIfAbsent(directory(parts), directory -> {
            Set<String> stems = requireNonNull(stemsByDirectory.get(directory));
            return stems.stream()
                            .map(stem -> stem.replaceAll("\\d+", "#"))
                            .distinct()
                            .count()
                    < stems.size();
        });
    }

    /** As map_liver beside map_brain and sort_liver, where both ends vary. */
    private boolean crossed(List<String> parts) {
        String stem = stem(parts);
        Map<String, Long> ends = endsByDirectory.computeIfAbsent(
                directory(parts),
                directory -> requireNonNull(stemsByDirectory.get(directory)).stream()
                        .flatMap(BenchmarkPaths::ends)
                        .collect(Collectors.groupingBy(end -> end, Collectors.counting())));
        return stem.contains("_") && ends(stem).allMatch(end -> ends.getOrDefault(end, 0L) > 1);
    }

    private static Stream<String> ends(String stem) {
        int last = stem.lastIndexOf('_');
        return last < 0 ? Stream.empty() : Stream.of(stem.substring(0, last + 1), stem.substring(last));
    }
}
