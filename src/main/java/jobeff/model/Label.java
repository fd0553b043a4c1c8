package jobeff.model;

import java.util.Locale;

/** The texts that describe a job. A command names those it needs, and sources may skip the rest. */
public enum Label {
    CLUSTER,
    USER,
    UID,
    GROUP,
    ACCOUNT,
    PARTITION,
    QOS,
    NAME,
    COMMENT,
    WORKDIR,
    NODE_LIST;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
