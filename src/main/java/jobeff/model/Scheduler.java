package jobeff.model;

/** Where a job ran. Only sources, and the code that picks one, act on this. */
public enum Scheduler {
    SLURM,
    HTCONDOR
}
