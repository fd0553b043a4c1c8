package jobeff.view.summary;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import jobeff.analysis.Answer;
import jobeff.analysis.SiteDefaults;
import jobeff.analysis.detail.Obstacle;
import jobeff.analysis.detail.SiteSavings;
import jobeff.analysis.nodes.NodeHealth;
import jobeff.model.Window;
import jobeff.report.Block;
import jobeff.report.Human;

/** The part of a summary on what the site itself can change. */
public final class StaffPart {
    private static final int NODES_NAMED = 5;
    private static final int OBSTACLES_NAMED = 3;
    private static final double LEAST_SHARE_NAMED = 0.01;

    private StaffPart() {}

    public static List<Block> of(SiteSavings savings, Answer<?> answer) {
        Window span = answer.statistics().span();
        Instant since = answer.window().since() != null ? answer.window().since() : span.since();
        double seconds =
                since == null ? 0 : Duration.between(since, answer.stamp()).toSeconds();
        List<String> remarks = new ArrayList<>();
        if (seconds > 0) {
            remarks.add("If everyone took today's advice, jobs would hold "
                    + change(savings.cores().saved() / seconds, "cores") + " and "
                    + change(savings.memory().saved() / seconds, "GiB") + " on average."
                    + (savings.cost() == null
                            ? ""
                            : " That is "
                                    + Human.money(
                                            savings.cost(), answer.totals().currency()) + " for this period."));
        }
        remarks.addAll(shareOfWaste(savings.cores(), "wasted core-hours"));
        remarks.addAll(shareOfWaste(savings.memory(), "unused GiB-hours"));
        remarks.addAll(suspects(savings.suspects()));
        savings.defaults().forEach(one -> remarks.add(sentence(one)));
        return remarks.isEmpty()
                ? List.of()
                : List.of(new Block.Heading("What the site can change"), new Block.Bullets(remarks));
    }

    private static List<String> shareOfWaste(SiteSavings.Saving saving, String unit) {
        if (saving.waste() <= 0) {
            return List.of();
        }
        String share = saving.saved() > 0 ? Human.percent(Math.min(1, saving.saved() / saving.waste())) : "none";
        String sentence =
                "The advice would give back " + share + " of the " + Human.hours(saving.waste()) + " " + unit + ".";
        List<String> obstacles = saving.heldBack().entrySet().stream()
                .filter(part -> part.getValue() >= LEAST_SHARE_NAMED * saving.waste())
                .sorted(Map.Entry.<Obstacle, Double>comparingByValue().reversed())
                .limit(OBSTACLES_NAMED)
                .map(part -> Human.percent(Math.min(1, part.getValue() / saving.waste())) + " " + words(part.getKey()))
                .toList();
        return List.of(
                obstacles.isEmpty()
                        ? sentence
                        : sentence + " It cannot win back the rest: " + String.join("; ", obstacles) + ".");
    }

    private static String words(Obstacle obstacle) {
        return switch (obstacle) {
            case TOO_FEW_RUNS -> "is in workloads with too few runs for a full cut";
            case VARYING_USE -> "is in workloads whose runs vary too much";
            case HEADROOM -> "is kept as headroom";
            case DOUBTFUL_FIGURES -> "is in workloads whose use is not measured well enough";
            case LIMITS_REACHED -> "is in workloads of which some runs reach their limit";
            case JOB_ITSELF -> "needs a change to the program, not to its request";
            case FIXED_REQUEST -> "is in requests that cannot be made smaller";
            case OTHER_RUNS -> "is in runs that did not succeed, or whose request has since changed";
        };
    }

    private static List<String> suspects(List<NodeHealth> nodes) {
        if (nodes.isEmpty()) {
            return List.of();
        }
        String named = nodes.stream()
                .limit(NODES_NAMED)
                .map(node -> node.node() + " (" + node.standing().key() + ")")
                .collect(Collectors.joining(", "));
        String more = nodes.size() > NODES_NAMED ? ", and " + Human.count(nodes.size() - NODES_NAMED) + " more" : "";
        return List.of(
                Human.count(nodes.size(), "suspect node") + ": " + named + more + ". 'jobeff nodes' has the evidence.");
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
