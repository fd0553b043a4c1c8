package jobeff.view.advise;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.UseSeen;
import jobeff.analysis.advice.Verdict;
import jobeff.model.Amount;
import jobeff.model.Resource;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Tone;
import org.jspecify.annotations.Nullable;

/** A workload's request, what its runs used, and the advice with its reason in a few words. */
final class RequestTable {
    private RequestTable() {}

    /** {@code overruled} has the amounts that stand in place of the advised ones, for reasons that are given below the table. */
    static Block.Aligned of(Recommendation one, Map<Resource, Long> overruled) {
        List<List<Human.Cell>> rows = new ArrayList<>(List.of(Stream.of("", "Asked", "Usual use", "Highest", "Advised")
                .map(Human.Cell::of)
                .toList()));
        for (Resource resource : Resource.values()) {
            if (worthARow(resource, one)) {
                rows.add(row(resource, one, overruled.get(resource)));
            }
        }
        return new Block.Aligned("lrrrl", one.advice().has(Reason.UNKNOWN_RULE) || rows.size() == 1 ? List.of() : rows);
    }

    /** Beside a change, a request that cannot be judged yet has nothing to say. Nor has a single CPU whose use is unknown. */
    private static boolean worthARow(Resource resource, Recommendation one) {
        Reason reason = one.advice().of(resource).reason();
        return switch (reason) {
            case TOO_FEW -> !one.advice().changesSomething();
            case NO_REQUEST, RIGHT -> one.use().containsKey(resource);
            default -> true;
        };
    }

    private static List<Human.Cell> row(Resource resource, Recommendation one, @Nullable Long instead) {
        UseSeen use = one.use().get(resource);
        long asked = one.changes().before(resource);
        Verdict verdict = one.advice().of(resource);
        return List.of(
                Human.Cell.of(label(resource, one)),
                Human.Cell.of(asked == Amount.UNKNOWN ? Human.NOT_KNOWN : ReasonSentences.amount(resource, asked)),
                Human.Cell.of(
                        use == null
                                ? Human.NOT_KNOWN
                                : (use.atLeast() && use.usual() == use.highest() ? "≥" : "")
                                        + used(resource, use.usual())),
                Human.Cell.of(
                        use == null ? Human.NOT_KNOWN : (use.atLeast() ? "≥" : "") + used(resource, use.highest())),
                instead == null
                        ? new Human.Cell(advised(resource, verdict, one), tone(verdict))
                        : Human.Cell.of(ReasonSentences.amount(resource, instead) + "; see below"));
    }

    private static String label(Resource resource, Recommendation one) {
        return switch (resource) {
            case CPUS -> "CPUs";
            case MEMORY -> one.shape().nodeCount() > 1 ? "Memory/node" : "Memory";
            case TIME -> "Time";
            case DISK -> "Disk";
        };
    }

    private static String used(Resource resource, double amount) {
        return resource == Resource.CPUS ? Human.number(amount) : ReasonSentences.amount(resource, Math.round(amount));
    }

    private static Tone tone(Verdict verdict) {
        return switch (verdict.move()) {
            case LOWER -> Tone.GOOD;
            case RAISE -> Tone.LOW;
            case WRITE, LEAVE -> Tone.PLAIN;
        };
    }

    private static String advised(Resource resource, Verdict verdict, Recommendation one) {
        if (verdict.change() == null) {
            return why(verdict.reason());
        }
        String amount = ReasonSentences.amount(resource, verdict.value());
        if (verdict.tentative() && !one.ladder().fallback().retried()) {
            return amount + ", a step towards " + ReasonSentences.amount(resource, verdict.goal());
        }
        String why = why(verdict.reason() == Reason.SAME_TOTAL ? one.advice().memoryAlone() : verdict.reason());
        return why.isEmpty() ? amount : amount + ", " + why;
    }

    private static String why(Reason reason) {
        return switch (reason) {
            case UNUSED, SAME_TOTAL -> "";
            case KILLED -> "as runs hit the limit";
            case NEAR_LIMIT -> "as runs come close";
            case SLOWER_ON_FEWER_CPUS -> "as fewer CPUs take longer";
            case SIZED -> "enough for most tasks";
            case RIGHT -> "right as asked";
            case TOO_UNCERTAIN -> "too uncertain to cut";
            case TOO_FEW -> "too few runs to judge";
            case NOT_RECORDED -> "use not recorded";
            case LOWER_BOUND -> "use only partly measured";
            case ESTIMATE -> "use only estimated";
            case TOO_SHORT -> "too short to be sampled";
            case WHOLE_NODE -> "the jobs get whole nodes";
            case SMALLEST -> "the least there is";
            case RETRIED -> "wait for the retry";
            case FLOOR -> "less can break commands";
            case NO_REQUEST -> "request not recorded";
            case EXCEEDED -> "runs use more than this";
            case SOME_KILLED -> "enough for most runs";
            case NO_WORK -> "keep: a run idled until then";
            case SCALES -> "set for each task";
            default -> "stays; see below";
        };
    }
}
