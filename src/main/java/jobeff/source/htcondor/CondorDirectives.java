package jobeff.source.htcondor;

import java.util.ArrayList;
import java.util.List;
import jobeff.model.Changes;
import jobeff.source.Directives;

/** Requests as lines for a submit file. */
public final class CondorDirectives implements Directives {
    @Override
    public List<String> lines(Changes request) {
        List<String> lines = new ArrayList<>();
        if (request.cpus() != null) {
            lines.add("request_cpus = " + request.cpus());
        }
        if (request.memoryPerNodeBytes() != null) {
            lines.add("request_memory = " + Directives.size(request.memoryPerNodeBytes()) + "B");
        }
        if (request.diskBytes() != null) {
            lines.add("request_disk = " + Directives.size(request.diskBytes()) + "B");
        }
        return lines;
    }
}
