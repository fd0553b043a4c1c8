package jobeff.view.summary;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import jobeff.analysis.Answer;
import jobeff.analysis.SiteDefaults;
import jobeff.analysis.detail.SiteSavings;
import jobeff.model.Window;
import jobeff.report.Block;
import jobeff.report.Human;

/** The part of a summary on what the site itself can change. */
public final class StaffPart {
    private StaffPart() {}

    public static List<Block> of(SiteSavings savings, Answer<?> answer) {
        Window span = answer.statistics().span();
        Instant since = answer.window().since() != null ? answer.window().since() : span.since();
        double seconds =
                since == null ? 0 : Duration.between(since, answer.stamp()).toSeconds();
        List<String> remarks = new ArrayList<>();
        if (seconds > 0) {
            remarks.add("If everyone took today's advice, jobs would hold "
                    + change(savings.coreSeconds() / seconds, "cores") + " and "
                    + change(savings.gibSeconds() / seconds, "GiB") + " on average."
                    + (savings.cost() == null
                            ? ""
                            : " That is "
                                    + Human.money(
                                            savings.cost(), answer.totals().currency()) + " for this period."));
        }
        savings.defaults().forEach(one -> remarks.add(sentence(one)));
        return remarks.isEmpty()
                ? List.of()
                : List.of(new Block.Heading("What the site can change"), new Block.Bullets(remarks));
    }

    private static String change(double amount, String unit) {
        return Human.number(Math.abs(amount)) + (amount < 0 ? " more " : " fewer ") + unit;
    }

    private static String sentence(SiteSavings.DefaultUse use) {
        SiteDefaults.Setting setting = use.found().setting();
        LongFunction<String> unit =
                setting.what() == SiteDefaults.Defaulted.TIME_LIMIT ? Human::duration : Human::shortBytes;
        return switch (setting.what()) {
                    case TIME_LIMIT -> "A time limit of ";
                    case MEMORY -> "A memory request of ";
                    case MEMORY_PER_CPU -> "Memory for each CPU of ";
                }
                + unit.apply(use.found().value()) + " looks like the default"
                + (setting.partition() == null ? "" : " in " + setting.partition())
                + (setting.cluster() == null ? "" : " on " + setting.cluster())
                + ": " + use.found().users() + " of " + use.found().allUsers() + " users mostly have it. The "
                + Human.count(use.runs(), "run") + " that succeeded with it left "
                + Human.percent(use.unusedShare()) + " unused, and " + unit.apply(use.fitting()) + " would have fitted "
                + Math.round(100 * SiteSavings.FITTED) + "% of them.";
    }
}
