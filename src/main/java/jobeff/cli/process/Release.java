package jobeff.cli.process;

import static java.util.Objects.requireNonNullElse;

/** The version of this jobeff. */
public final class Release {
    private Release() {}

    public static String version() {
        return requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "(development)");
    }
}
