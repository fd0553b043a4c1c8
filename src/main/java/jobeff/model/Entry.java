package jobeff.model;

import org.jspecify.annotations.Nullable;

/** One record of accounting, as a source read it. */
public sealed interface Entry permits Job, Step {
    JobId id();

    @Nullable
    String cluster();

    Outcome outcome();

    Times times();
}
