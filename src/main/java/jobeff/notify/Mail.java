package jobeff.notify;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import jobeff.analysis.rules.Extent;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.rules.Rule;
import jobeff.model.Window;
import jobeff.report.Block;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** A mail's words. Its body has only {@link Block.Lines} and {@link Block.Tip}. */
public record Mail(String subject, List<Block> body) {

    private static final int WIDTH = 72;

    /** What all mails of one run have in common. */
    public record MailContext(MailTexts wording, String site, String contact, Window window, ZoneId zone) {
        String time(@Nullable Instant moment) {
            return Human.time(requireNonNull(moment).getEpochSecond(), zone).replace(" 00:00:00", "");
        }

        String period() {
            return time(window.since()) + " to " + time(window.until());
        }
    }

    static String amount(Rule rule, Extent extent) {
        return Human.number(extent.amount()) + " " + rule.unit().words();
    }

    /** For staff, on all that was planned. */
    static Mail digest(Plan plan, List<String> problems, MailContext context) {
        List<String> rows = new ArrayList<>();
        for (Plan.Planned row : plan.rows()) {
            Notice notice = row.notice();
            rows.add(Human.printable(notice.user()) + ": " + notice.rule().key() + ", "
                    + amount(notice.rule(), notice.extent()) + ": "
                    + row.action().key());
        }
        List<String> unsent = problems.stream().map(Human::printable).toList();
        String defaults = Human.printable(String.join(" ", plan.defaultsInWords()));
        List<Block> body = List.of(
                new Block.Tip("Who was written to, and who was not:", rows),
                new Block.Tip(unsent.isEmpty() ? "Every mail was accepted." : "But:", unsent),
                Block.Lines.of(defaults.isEmpty() ? "No request looks like the site's default." : defaults));
        return new Mail("jobeff notify: " + context.period(), body);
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
