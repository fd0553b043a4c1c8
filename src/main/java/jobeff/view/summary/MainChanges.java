package jobeff.view.summary;

import java.util.ArrayList;
import java.util.List;
import jobeff.analysis.advice.Advice;
import jobeff.analysis.advice.Finding;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.Verdict;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.view.advise.AdviceSentences;

/** The largest savings in a line each, for a reader who will not edit the scripts. */
final class MainChanges {
    private MainChanges() {}

    static List<Block> of(List<Recommendation> savings, boolean withUser) {
        if (savings.isEmpty()) {
            return List.of();
        }
        return List.of(
                new Block.Heading("The main changes"),
                new Block.Bullets(
                        savings.stream().map(one -> sentence(one, withUser)).toList()));
    }

    private static String sentence(Recommendation one, boolean withUser) {
        String user =
                withUser && one.shape().user() != null ? " (" + one.shape().user() + ")" : "";
        List<String> requests = requests(one.advice());
        List<Finding> findings = one.findings().stream()
                .filter(finding -> requests.isEmpty() || finding.symptom() == Symptom.IDLE_GPU)
                .toList();
        List<String> changes = new ArrayList<>(findings.stream()
                .map(finding -> remedy(finding) + idle(finding))
                .distinct()
                .toList());
        if (!requests.isEmpty()) {
            changes.add("ask for " + Human.listed(requests));
        }
        return AdviceSentences.subject(one, "Unnamed jobs") + user + ": " + String.join("; ", changes) + "."
                + saving(one);
    }

    /** What the findings that no request can mend have cost. */
    private static String idle(Finding finding) {
        return switch (finding.symptom()) {
            case IDLE_GPU -> " (" + Human.hours(finding.value()) + " GPU-hours idle)";
            case IDLE_NODES -> " (" + Human.hours(finding.value()) + " core-hours idle)";
            default -> "";
        };
    }

    private static List<String> requests(Advice advice) {
        List<String> requests = new ArrayList<>();
        add(requests, advice.cpus(), "fewer", "CPUs");
        add(requests, advice.memory(), "less", "memory");
        add(requests, advice.time(), "less", "time");
        add(requests, advice.disk(), "less", "disk");
        return requests;
    }

    private static void add(List<String> requests, Verdict verdict, String less, String resource) {
        switch (verdict.move()) {
            case LOWER -> requests.add(less + " " + resource);
            case RAISE -> requests.add("more " + resource);
            case WRITE -> requests.add("the advised " + resource);
            case LEAVE -> {}
        }
    }

    private static String remedy(Finding finding) {
        return switch (finding.symptom()) {
            case SERIAL -> "use more threads, or ask for one CPU";
            case IDLE_NODES -> "use all of its nodes, or ask for one";
            case IDLE_GPU, LOW_GPU_USE -> "keep its GPUs busy, or do without them";
            case WAITING, NO_WORK -> "find out why its CPUs stand idle";
            case OVERSUBSCRIBED -> "start no more threads than it has CPUs";
            case SHORT_JOBS -> "put its short jobs together";
            case REPEATED_FAILURE -> "find out why it keeps failing";
            default -> "see its box below";
        };
    }

    private static String saving(Recommendation one) {
        Double cost = one.savedCost();
        double cores = one.hindsight().coreSeconds();
        double memory = one.hindsight().gibSeconds();
        if (cost != null && cost >= 0.005) {
            return wouldHaveSaved(Human.money(cost, one.latest().prices().currency()));
        }
        if (cores > 0) {
            return wouldHaveSaved(Human.hours(cores) + " core-hours");
        }
        return memory > 0 ? wouldHaveSaved(Human.hours(memory) + " GiB-hours") : "";
    }

    private static String wouldHaveSaved(String amount) {
        return " The new request would have saved " + amount + ".";
    }
}
