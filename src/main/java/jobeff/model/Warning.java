package jobeff.model;

/**
 * Something the reader should know about an answer.
 *
 * @param incomplete whether records or figures are missing because of it
 */
public record Warning(String code, String message, boolean incomplete) {}
