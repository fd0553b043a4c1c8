package jobeff.analysis.advice;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import jobeff.model.Resource;

/** Answers a {@link Question}: for each resource the guards say whether it can be judged, and the sizing says how much. */
record Advisor(Question question, Sizing sizing) {
    Advice advise() {
        Verdict cpus = judge(Resource.CPUS, 1);
        double stretch = cpus.lowers() ? sizing.stretch(cpus.value()) : 1;
        Verdict time = judge(Resource.TIME, stretch);
        if (cpus.lowers() && time.reason() == Reason.PARTITION_LIMIT) {
            // The longer run on fewer CPUs would not fit the partition, so the CPUs stay.
            return with(time, judge(Resource.TIME, 1), 1);
        }
        return with(cpus, time, stretch);
    }

    private Advice with(Verdict cpus, Verdict time, double stretch) {
        Verdict memory = judge(Resource.MEMORY, 1);
        long bytes = question.current().nodeBytes();
        boolean writeOut = cpus.lowers() && memory.change() == null && known(bytes);
        return new Advice(
                cpus,
                writeOut ? Verdict.write(Reason.SAME_TOTAL, bytes) : memory,
                time,
                judge(Resource.DISK, 1),
                stretch,
                memory.reason());
    }

    private Verdict judge(Resource resource, double stretch) {
        Verdict barred = Guard.first(Guard.Barred.ANY_CHANGE, resource, question, sizing);
        if (barred != null) {
            return barred;
        }
        Verdict verdict = resource == Resource.CPUS ? null : sizing.afterKills(resource, stretch);
        if (verdict == null) {
            verdict = Guard.first(Guard.Barred.SIZING, resource, question, sizing);
        }
        return checked(resource, verdict != null ? verdict : sizing.size(resource, stretch));
    }

    private Verdict checked(Resource resource, Verdict verdict) {
        if (verdict.move() == Verdict.Move.RAISE) {
            Verdict barred = Guard.first(Guard.Barred.RAISE, resource, question, sizing);
            return barred != null ? barred : withinPartition(resource, verdict);
        }
        if (!verdict.lowers() && verdict.reason() != Reason.RIGHT) {
            return verdict;
        }
        return requireNonNullElse(
                Guard.first(verdict.lowers() ? Guard.Barred.CUT : Guard.Barred.RIGHT, resource, question, sizing),
                verdict);
    }

    /** A raise stops at the partition's limit. The longer run on fewer CPUs needs all of its raise. */
    private Verdict withinPartition(Resource resource, Verdict raise) {
        long most = question.most(resource);
        if (!known(most) || raise.value() <= most) {
            return raise;
        }
        boolean partHelps = raise.reason() != Reason.SLOWER_ON_FEWER_CPUS
                && most > question.current().asked(resource);
        return partHelps ? Verdict.raise(raise.reason(), most) : Verdict.leave(Reason.PARTITION_LIMIT);
    }
}
