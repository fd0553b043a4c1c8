package jobeff.analysis;

import jobeff.model.Run;

/** Two tallies that are filled in the same pass. Only the first may keep the totals. */
public record Both<A extends Tally<A>, B extends Tally<B>>(A first, B second) implements Tally<Both<A, B>> {
    @Override
    public void add(Run run, long handle) {
        first.add(run, handle);
        second.add(run, handle);
    }

    @Override
    public void merge(Both<A, B> later) {
        first.merge(later.first);
        second.merge(later.second);
    }

    @Override
    public boolean addsUp(Run run) {
        return first.addsUp(run);
    }

    @Override
    public void addUpInto(Totals totals) {
        first.addUpInto(totals);
    }
}
