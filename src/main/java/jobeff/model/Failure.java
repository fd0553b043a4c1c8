package jobeff.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A fault that ends the command and that the user can act on. Its message names the cause and the remedy. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private enum Fault {
        DATA,
        USAGE,
        SILENCE
    }

    private final Fault fault;

    private Failure(String message, Fault fault) {
        super(message);
        this.fault = fault;
    }

    /** A command did not answer in time, and might if it were asked for less. */
    public static Failure ofSilence(String message) {
        return new Failure(message, Fault.SILENCE);
    }

    public boolean isSilence() {
        return fault == Fault.SILENCE;
    }

    /** Could not read, ask or write. */
    public static Failure of(String message) {
        return new Failure(message, Fault.DATA);
    }

    public static Failure of(String action, IOException cause) {
        return of(action + ": " + reason(cause));
    }

    /** The command line is wrong. */
    public static Failure usage(String message) {
        return new Failure(message, Fault.USAGE);
    }

    public boolean isUsage() {
        return fault == Fault.USAGE;
    }

    public String text() {
        return requireNonNull(getMessage());
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return "a file of that name is in the way";
        }
        String reason = cause instanceof FileSystemException onFile ? onFile.getReason() : cause.getMessage();
        return requireNonNullElse(reason, "input/output error");
    }
}
