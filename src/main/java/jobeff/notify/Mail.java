package jobeff.notify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.rules.Extent;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.rules.Rule;
import jobeff.model.Window;
import jobeff.report.Block;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** A mail's words. Its body has only {@link Block.Lines} and {@link Block.Tip}. */
public record Mail(String subject, List<Block> body) {
    private static final int WORKLOADS = 3;
    private static final int WIDTH = 72;

    /** What all mails of one run have in common. */
    public record MailContext(Wording wording, String site, String contact, Window window, ZoneId zone) {
        String time(@Nullable Instant moment) {
            return Human.time(requireNonNull(moment).getEpochSecond(), zone).replace(" 00:00:00", "");
        }

        String period() {
            return time(window.since()) + " to " + time(window.until());
        }
    }

    /** {@code advice} is that for the user's workloads. */
    public static Mail of(List<Notice> notices, List<Recommendation> advice, MailContext context) {
        String user = notices.get(0).user();
        Map<String, String> values = new HashMap<>(Map.of(
                "user",
                user.replaceAll("[^\\w.@-]", "_"),
                "site",
                context.site,
                "contact",
                context.contact,
                "period",
                context.period()));
        List<Block> body = new ArrayList<>();
        Consumer<String> say =
                part -> context.wording.filled(part, values).forEach(paragraph -> body.add(Block.Lines.of(paragraph)));
        say.accept("greeting");
        Set<Recommendation> pasted = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Notice notice : notices) {
            values.putAll(Map.of(
                    "runs",
                    Human.count(notice.extent().runs(), "run"),
                    "percent",
                    Human.fixed(100 * requireNonNull(notice.extent().share()), 0) + "%",
                    "amount",
                    amount(notice.rule(), notice.extent())));
            say.accept(notice.rule().key());
            if (notice.cost() != null && notice.cost() >= 1) {
                body.add(Block.Lines.of(
                        "At our prices, that is about " + Human.money(notice.cost(), 0, notice.currency()) + "."));
            }
            notice.workloads().stream()
                    .limit(WORKLOADS)
                    .forEach(workload -> body.add(new Block.Tip(
                            Human.printable(org.apache.commons.lang3.StringUtils.abbreviate(
                                            requireNonNullElse(workload.name(), "Unnamed jobs"), 60))
                                    + ": " + amount(notice.rule(), workload.extent())
                                    + (notice.rule() == Rule.TINY_JOBS
                                            ? ""
                                            : " in "
                                                    + Human.count(
                                                            workload.extent().runs(), "run")),
                            advice.stream()
                                    .filter(one -> Objects.equals(one.shape().subject(), workload.name())
                                            && Objects.equals(one.shape().cluster(), workload.cluster())
                                            && pasted.add(one))
                                    .flatMap(one -> one.lines().stream())
                                    .map(Human::printable)
                                    .toList(),
                            List.of())));
        }
        boolean lines = pasted.stream().anyMatch(one -> !one.lines().isEmpty());
        body.add(new Block.Tip(
                (lines
                        ? "The lines above rest on your own runs, and replace those in your job. To see why, and more:"
                        : "To see more:"),
                List.of(
                        "jobeff advise --since "
                                + context.time(context.window.since()).substring(0, 10),
                        "jobeff report --since "
                                + context.time(context.window.since()).substring(0, 10)),
                List.of()));
        say.accept("closing");
        return new Mail(
                String.join(" ", context.wording.filled("subject", values)).replaceAll("\\s+", " "), body);
    }

    private static String amount(Rule rule, Extent extent) {
        return Human.number(extent.amount()) + " " + rule.unit().words();
    }

    /** For staff, on all that was planned. */
    static Mail digest(Plan plan, List<String> problems, MailContext context) {
        return new Mail(
                "jobeff notify: " + context.period(),
                List.of(
                        new Block.Tip(
                                "Who was written to, and who was not:",
                                plan.rows().stream()
                                        .map(row -> Human.printable(row.notice().user()) + ": "
                                                + row.notice().rule().key() + ", "
                                                + amount(
                                                        row.notice().rule(),
                                                        row.notice().extent()) + ": "
                                                + row.action().key())
                                        .toList(),
                                List.of()),
                        new Block.Tip(
                                problems.isEmpty() ? "Every mail was accepted." : "But:",
                                problems.stream().map(Human::printable).toList(),
                                List.of())));
    }

    public String text() {
        return body.stream()
                .map(block -> block instanceof Block.Tip tip
                        ? wrapped(tip.title())
                                + tip.lines().stream()
                                        .map(line -> "\n    " + line)
                                        .collect(Collectors.joining())
                        : wrapped(((Block.Lines) block).sentences().get(0)))
                .collect(Collectors.joining("\n\n", "", "\n"));
    }

    private static String wrapped(String text) {
        return text.lines()
                .map(line -> org.apache.commons.text.WordUtils.wrap(line, WIDTH))
                .collect(Collectors.joining("\n"));
    }
}
