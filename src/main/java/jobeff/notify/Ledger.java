package jobeff.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.rules.Extent;
import jobeff.analysis.rules.Rule;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** The record of mails, as JSON lines that are only added to. A mail is entered before it is sent, so a crash can lose it but never repeat it. */
public final class Ledger implements AutoCloseable {
    private static final int FORMAT = 1;
    private static final String MARK = "jobeff_ledger";
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    private final @Nullable Path file;
    private final @Nullable FileChannel channel;
    private final Map<String, List<SentMail>> told = new TreeMap<>();
    private @Nullable SentMail unsettled;

    /** A mail at {@code time} about the runs that ended from {@code since} to {@code until}, with the user's figures for each rule.
     * {@code sent} is empty, unless {@code time} was made up with {@code --as-of}. A {@code rehearsal} never reached the user;
     * release 1.2.0 did deliver such mails, and they lack that mark. */
    public record SentMail(
            String user,
            String time,
            String since,
            String until,
            Map<String, Extent> rules,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String sent,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean rehearsal) {
        /** When it really left. */
        long sentSeconds() {
            return sent.isEmpty() || rehearsal ? seconds() : Instant.parse(sent).getEpochSecond();
        }

        long seconds() {
            return Instant.parse(time).getEpochSecond();
        }

        Window window() {
            return new Window(Instant.parse(since), Instant.parse(until));
        }
    }

    /** What became of the mail on the line before. */
    enum DeliveryStatus {
        SENT,
        REFUSED,
        IN_DOUBT
    }

    private Ledger(@Nullable Path file, @Nullable FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Only to look at. One that does not exist is empty. */
    public static Ledger read(@Nullable Path file) {
        Ledger ledger = new Ledger(file, null);
        try {
            ledger.parse(file == null || Files.notExists(file) ? "" : Files.readString(file));
        } catch (IOException cause) {
            throw Failure.of("cannot read the ledger " + file, cause);
        }
        return ledger;
    }

    /** Locked until it is closed, or its process ends. */
    public static Ledger open(Path file) {
        Ledger ledger = null;
        try {
            FileChannel channel = FileChannel.open(
                    file,
                    Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            ledger = new Ledger(file, channel);
            if (channel.tryLock() == null) {
                throw Failure.of("another 'jobeff notify' is sending, so this one sends nothing");
            }
            ledger.parse(new String(Channels.newInputStream(channel).readAllBytes(), UTF_8));
            if (channel.size() == 0) {
                ledger.append(Map.of(MARK, FORMAT));
            }
            return ledger;
        } catch (IOException | Failure failure) {
            org.apache.commons.io.IOUtils.closeQuietly(ledger == null ? null : ledger.channel);
            throw failure instanceof IOException cause
                    ? Failure.of("cannot open the ledger " + file, cause)
                    : (Failure) failure;
        }
    }

    private void parse(String text) {
        List<String> lines = text.lines().toList();
        for (int index = 0; index < lines.size(); index++) {
            try {
                JsonNode line = JSON.readTree(lines.get(index));
                if (index == 0 && line.path(MARK).asInt() > FORMAT) {
                    throw Failure.of("the ledger " + file + " is in format " + line.path(MARK)
                            + " of a newer jobeff; upgrade to use it");
                }
                if ((index == 0 && line.path(MARK).asInt() != FORMAT)
                        || (index == lines.size() - 1 && !text.endsWith("\n"))) {
                    throw new IllegalArgumentException();
                }
                if (line.has("fate")) {
                    settle(DeliveryStatus.valueOf(line.path("fate").asText()));
                } else if (index > 0 && !lines.get(index).isBlank()) {
                    if (line instanceof ObjectNode mail) {
                        mail.putIfAbsent("sent", mail.textNode(""));
                        mail.putIfAbsent("rehearsal", mail.booleanNode(false));
                    }
                    enter(JSON.treeToValue(line, SentMail.class));
                }
            } catch (JsonProcessingException | IllegalArgumentException | DateTimeException damaged) {
                throw Failure.of("the ledger " + file + " is damaged at line " + (index + 1)
                        + ", so nothing is sent; mend or remove that line");
            }
        }
    }

    private void enter(@Nullable SentMail mail) {
        if (mail == null
                || mail.seconds() < 0
                || mail.sentSeconds() < 0
                || mail.window().open()) {
            throw new IllegalArgumentException();
        }
        told.computeIfAbsent(mail.user, user -> new ArrayList<>()).add(mail);
        unsettled = mail;
    }

    private void settle(DeliveryStatus fate) {
        if (unsettled == null) {
            throw new IllegalArgumentException();
        }
        if (fate == DeliveryStatus.REFUSED) {
            List<SentMail> own = of(unsettled.user);
            own.remove(own.size() - 1);
        }
        unsettled = null;
    }

    private void append(Object line) {
        try {
            ByteBuffer bytes = UTF_8.encode(JSON.writeValueAsString(line) + "\n");
            while (bytes.hasRemaining()) {
                requireNonNull(channel).write(bytes);
            }
            requireNonNull(channel).force(true);
        } catch (IOException cause) {
            throw Failure.of("cannot write the ledger " + file + ", so no more is sent", cause);
        }
    }

    void sending(SentMail mail) {
        append(mail);
        enter(mail);
    }

    void ended(DeliveryStatus fate) {
        append(Map.of("fate", fate));
        settle(fate);
    }

    /** The mail during which the last run died. */
    @Nullable
    SentMail unsettled() {
        return unsettled;
    }

    List<SentMail> of(String user) {
        return told.getOrDefault(user, List.of());
    }

    Set<String> users() {
        return told.keySet();
    }

    List<SentMail> all() {
        return told.values().stream().flatMap(List::stream).toList();
    }

    /** Leaves out the mails after a moment. Only for a ledger that is not written to. */
    public void forgetAfter(Instant moment) {
        told.values().forEach(mails -> mails.removeIf(mail -> mail.seconds() > moment.getEpochSecond()));
    }

    /** Leaves out the mails that no user got, so that they keep no one from being told, and are credited with nothing. */
    public void forgetRehearsals() {
        told.values().forEach(mails -> mails.removeIf(SentMail::rehearsal));
        told.values().removeIf(List::isEmpty);
    }

    public boolean writable() {
        return channel != null;
    }

    public boolean hasRealMails() {
        return all().stream().anyMatch(mail -> mail.sent.isEmpty());
    }

    public boolean hasRehearsals() {
        return all().stream().anyMatch(SentMail::rehearsal);
    }

    /** A rehearsal keeps to the order of time, in a ledger of its own. */
    public void requireRehearsal(Instant moment) {
        if (hasRealMails()) {
            throw Failure.of("--as-of sends nothing, since " + file
                    + " is the ledger of real mails; rehearse with one of its own, or with --to");
        } else if (all().stream().anyMatch(mail -> mail.seconds() > moment.getEpochSecond())) {
            throw Failure.of("--as-of sends nothing, since " + file
                    + " has later mails; rehearse in the order of time, with a new ledger");
        }
    }

    /** Whether a mail covered a run. One with no end may have been in any, and one that did no work may have been named while it ran. */
    public Predicate<Run> covering() {
        Map<String, List<Window>> windows = new HashMap<>();
        told.forEach((user, mails) ->
                windows.put(user, mails.stream().map(SentMail::window).toList()));
        return run -> (run.counted()
                        && windows.getOrDefault(run.text(Field.USER), List.of()).stream()
                                .anyMatch(window -> !known(run.end()) || window.contains(run.end())))
                || (Diagnosis.of(run).has(Symptom.NO_WORK)
                        && of(requireNonNullElse(run.text(Field.USER), "")).stream()
                                .anyMatch(mail -> mail.rules.containsKey(Rule.NO_WORK.key())
                                        && mail.seconds() >= run.job().times().start() + 3600
                                        && (!run.counted() || mail.seconds() < run.end())));
    }

    @Override
    public void close() {
        org.apache.commons.io.IOUtils.closeQuietly(channel);
    }
}
