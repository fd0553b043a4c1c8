package jobeff.model;

/**
 * A job that waits for a failed one to succeed.
 *
 * @param command makes it wait for the rerun in place of the failed job, and keeps its other dependencies; it has NEW_ID for the rerun
 */
public record StrandedJob(String id, String command) {}
