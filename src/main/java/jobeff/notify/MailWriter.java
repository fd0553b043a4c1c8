package jobeff.notify;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import jobeff.analysis.rules.Extent;
import jobeff.analysis.rules.Notice;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Human;

/** Writes one user's mail: what happened under each rule, then the jobs that it is about, and what mends them. */
record MailWriter(
        Mail.MailContext context, Remedies remedies, List<Run> idleNow, List<Notice> notices, String adviseCommand) {
    Mail write() {
        Map<String, String> values =
                new HashMap<>(Map.of("site", context.site(), "contact", context.contact(), "period", context.period()));
        values.put("user", notices.get(0).user().replaceAll("[^\\w.@-]", "_"));
        List<Block> body = new ArrayList<>();
        Consumer<String> say = part ->
                context.wording().filled(part, values).forEach(paragraph -> body.add(Block.Lines.of(paragraph)));
        say.accept("greeting");
        for (Notice notice : notices) {
            Extent extent = notice.extent();
            values.put("runs", Human.count(extent.runs(), "run"));
            values.put("percent", percent(requireNonNull(extent.share())));
            values.put("amount", Mail.amount(notice.rule(), extent));
            say.accept(notice.rule().key());
            if (notice.cost() != null && notice.cost() >= 1) {
                body.add(Block.Lines.of(
                        "At our prices, that is about " + Human.money(notice.cost(), 0, notice.currency()) + "."));
            }
        }
        ExampleWriter examples = new ExampleWriter(remedies, notices, context.zone());
        body.addAll(examples.write(idleNow));
        String since = " --since " + context.time(context.window().since()).substring(0, 10);
        body.add(new Block.Tip("To see all of your jobs:", List.of("jobeff report" + since)));
        body.add(new Block.Tip(
                "To see the advice in full, from these runs and those around them (runs that end later can change it):",
                List.of(adviseCommand)));
        if (examples.assumedSameInputs()) {
            body.add(new Block.Tip("The same for inputs like these:", List.of(adviseCommand + " --same-inputs")));
        }
        say.accept("closing");
        return new Mail(
                String.join(" ", context.wording().filled("subject", values)).replaceAll("\\s+", " "), body);
    }

    /** Only all of it is 100%. */
    private static String percent(double share) {
        return Math.min(Math.round(100 * share), share < 1 ? 99 : 100) + "%";
    }
}
