package jobeff.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.model.Amount.known;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.model.Failure;
import jobeff.source.Diagnostics;
import jobeff.source.text.Notation;

/** Reads the lines of a record, or of several that were joined into one file. */
final class RecordText {
    static final String MARK = "jobeff-record ";
    private static final String VERSION = "1";
    /** A record stays under 200 kB, so this is some hundreds of them. */
    private static final int MOST_BYTES = 64 << 20;

    private RecordText() {}

    /** A record with no sample yet is left out. */
    static List<NodeRecord> read(String name, InputStream stream, Diagnostics diagnostics) throws IOException {
        byte[] bytes = stream.readNBytes(MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) {
            throw Failure.of(name
                    + " is over 64 MiB, which is too large for a record; give its records as a directory of files");
        }
        String text = new String(bytes, UTF_8);
        List<NodeRecord> records = new ArrayList<>();
        int number = 0;
        // The recorder may be in the middle of the last line.
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(String::strip)
                .toList()) {
            number++;
            if (line.startsWith(MARK)) {
                records.add(begin(name, line));
            } else if (!line.isEmpty() && !records.isEmpty() && !add(line, records.get(records.size() - 1))) {
                diagnostics.skip(name, number, "a line of the record is damaged");
            }
        }
        return records.stream()
                .filter(record -> !record.samples().isEmpty() && known(record.number("start_millis")))
                .toList();
    }

    private static NodeRecord begin(String name, String line) {
        String version = line.substring(MARK.length()).strip();
        if (!version.equals(VERSION)) {
            throw Failure.of(name + " is a record of version " + Diagnostics.quote(version)
                    + ", and this jobeff reads version " + VERSION + "; use a later release");
        }
        return new NodeRecord(new HashMap<>(), new ArrayList<>(), new ArrayList<>());
    }

    private static boolean add(String line, NodeRecord record) {
        String[] parts = line.split("\\s+", 2);
        String value = parts.length > 1 ? parts[1] : "";
        switch (parts[0]) {
            case "gpu" -> record.gpuCapacities().add(Notation.count(value.substring(value.lastIndexOf(' ') + 1)));
            case "sample" -> {
                return addSample(value.split("\\s+", -1), record.samples());
            }
            default -> record.facts().put(parts[0], value);
        }
        return true;
    }

    private static boolean addSample(String[] cells, List<long[]> samples) {
        long[] sample = Stream.of(cells).mapToLong(Notation::count).toArray();
        boolean whole = cells.length >= NodeRecord.FIRST_GPU
                && (cells.length - NodeRecord.FIRST_GPU) % 2 == 0
                && IntStream.range(0, cells.length).allMatch(cell -> known(sample[cell]) || cells[cell].equals("-"));
        long earliest = samples.isEmpty() ? 0 : samples.get(samples.size() - 1)[NodeRecord.OFFSET];
        return whole && sample[NodeRecord.OFFSET] >= earliest && samples.add(sample);
    }
}
