package jobeff.source.record;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobSelector;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.Diagnostics;
import jobeff.source.Query;

/** The records in a user's private directory, which has a folder for each thousand job numbers. */
public record OwnRecords(Path directory, String user) {
    /** The job's number, its task, and the start in seconds or milliseconds. HTCondor's files have a prefix. */
    private static final Pattern NAME =
            Pattern.compile("(?:jobeff\\.)?(\\d{1,12})\\.[-\\d]+\\.(\\d{10})\\d*\\.(?:.*\\.)?rec");

    /** Adds those that the query may be about, and gives the times at which they ended. */
    public List<Long> read(Query query, EntrySink sink, Diagnostics diagnostics) {
        Set<String> users = query.wanted(Field.USER);
        if (!users.isEmpty() && !users.contains(user)) {
            return List.of();
        }
        List<Path> folders = query.jobs().isEmpty()
                ? list(directory)
                : query.jobs().stream()
                        .map(job -> directory.resolve(Long.toString(job.number() / 1000)))
                        .distinct()
                        .toList();
        return read(folders, query, sink, diagnostics);
    }

    static List<Long> read(Collection<Path> folders, Query query, EntrySink sink, Diagnostics diagnostics) {
        Set<Long> numbers = query.jobs().stream().map(JobSelector::number).collect(Collectors.toSet());
        EntrySink.Batch batch = sink.newBatch();
        List<Long> ends = new ArrayList<>();
        for (Path folder : folders) {
            for (Path file : list(folder)) {
                for (NodeRecord record :
                        wanted(file, numbers, query.window()) ? readFile(file, diagnostics) : List.<NodeRecord>of()) {
                    Job job = record.job(RecordDialect.FOUND, query.fields());
                    batch.add(job);
                    ends.add(job.times().end());
                }
            }
        }
        batch.commit();
        return ends;
    }

    /** A day allows for a job that ran on after its record ended. */
    private static boolean wanted(Path file, Set<Long> numbers, Window window) {
        Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
        if (!name.matches()) {
            return false;
        }
        return numbers.isEmpty()
                ? window.overlaps(Long.parseLong(name.group(2)), file.toFile().lastModified() / 1000 + 86_400)
                : numbers.contains(Long.valueOf(name.group(1)));
    }

    /** Accounting can answer without it. */
    private static List<NodeRecord> readFile(Path file, Diagnostics diagnostics) {
        try (InputStream stream = Files.newInputStream(file)) {
            return RecordText.read(file.toString(), stream, diagnostics);
        } catch (IOException cause) {
            diagnostics.warn(
                    WarningCode.UNREAD_RECORD,
                    Failure.of("cannot read " + file, cause).text());
        } catch (Failure refused) {
            diagnostics.warn(WarningCode.UNREAD_RECORD, refused.text());
        }
        return List.of();
    }

    private static List<Path> list(Path folder) {
        String[] names = folder.toFile().list();
        return names == null
                ? List.of()
                : Stream.of(names).sorted().map(folder::resolve).toList();
    }
}
