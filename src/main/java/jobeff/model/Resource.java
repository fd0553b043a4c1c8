package jobeff.model;

/** The parts of a request that advice can change. */
public enum Resource {
    CPUS,
    MEMORY,
    TIME,
    DISK
}
