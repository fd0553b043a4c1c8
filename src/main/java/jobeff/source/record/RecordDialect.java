package jobeff.source.record;

import java.util.Map;
import jobeff.model.Dialect;
import jobeff.model.JobId;
import jobeff.model.Quirks;
import jobeff.model.Wording;

/** The ids of records. Each keeps its job's number and index, by which that job is found. */
enum RecordDialect implements Dialect, Quirks {
    /** In a file that the user named. */
    GIVEN,
    /** Among the user's own, where most are of other jobs than those asked about. */
    FOUND;

    @Override
    public String key() {
        return "RECORD";
    }

    @Override
    public String shown(JobId id) {
        return id.text() == null ? Long.toString(id.number()) : id.text();
    }

    @Override
    public Quirks quirks() {
        return this;
    }

    @Override
    public boolean recordsUse() {
        return true;
    }

    @Override
    public boolean standsAlone() {
        return this == GIVEN;
    }

    @Override
    public boolean confinesCpus() {
        return false;
    }

    @Override
    public Wording wording() {
        return new Wording("pending", Wording::plainReason, "the record covers only part of the run", Map.of());
    }
}
