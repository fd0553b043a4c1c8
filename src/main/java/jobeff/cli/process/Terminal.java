package jobeff.cli.process;

/** Which streams go to a terminal, and its width; 0 where that is unknown. */
public record Terminal(boolean output, boolean errors, int columns) {}
