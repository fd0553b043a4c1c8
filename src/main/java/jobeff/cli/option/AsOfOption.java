package jobeff.cli.option;

import static jobeff.cli.option.Options.Listed.RARE;

import java.time.Instant;
import java.time.ZonedDateTime;
import jobeff.analysis.Selection;
import jobeff.model.Failure;
import jobeff.model.Window;

/** Lets a command answer as it would have at an earlier moment. */
public final class AsOfOption extends Options {
    private final Option<String> time = text(RARE, "--as-of", "TIME", "Answer as if it were then.");

    public boolean given() {
        return time.given();
    }

    public Instant or(ZonedDateTime now) {
        Instant moment = time.given() ? TimeArguments.moment("--as-of", time.or(""), now) : now.toInstant();
        if (moment.isAfter(now.toInstant())) {
            throw Failure.usage("--as-of cannot be in the future");
        }
        return moment;
    }

    /** The selection without the runs that had not ended by then. */
    public Selection upTo(Instant moment, Selection selection) {
        Window window = selection.window();
        return !given() || (window.until() != null && !window.until().isAfter(moment))
                ? selection
                : selection.withWindow(new Window(window.since(), moment));
    }
}
