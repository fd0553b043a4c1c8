package jobeff.analysis;

import jobeff.analysis.table.RunRow;

/** Two tallies that are filled in the same pass. The second must not claim any run through {@link Tally#addsUp}, which is not passed on to it. */
public record TallyPair<A extends Tally<A>, B extends Tally<B>>(A first, B second) implements Tally<TallyPair<A, B>> {
    @Override
    public void add(RunRow run) {
        first.add(run);
        second.add(run);
    }

    @Override
    public void merge(TallyPair<A, B> later) {
        first.merge(later.first);
        second.merge(later.second);
    }

    @Override
    public boolean addsUp(RunRow run) {
        return first.addsUp(run);
    }

    @Override
    public void addUpInto(Totals totals) {
        first.addUpInto(totals);
    }
}
