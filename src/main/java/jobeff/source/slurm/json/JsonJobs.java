package jobeff.source.slurm.json;

import static jobeff.model.Amount.UNKNOWN;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.model.Amount;
import jobeff.model.EntryBuilder;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.JsonInput;
import jobeff.source.slurm.Tres;

/** Walks Slurm's JSON and keeps only what is needed. A job's steps are never in memory as JSON together. */
final class JsonJobs {
    private static final Set<String> JOB_MEMBERS = Set.of(
            "account",
            "comment",
            "allocation_nodes",
            "array",
            "association",
            "cluster",
            "time",
            "exit_code",
            "group",
            "het",
            "job_id",
            "name",
            "nodes",
            "partition",
            "qos",
            "required",
            "state",
            "tres",
            "user",
            "working_directory",
            "kill_request_user",
            "submit_line",
            "stdout",
            "stderr");
    private static final Set<String> STEP_MEMBERS =
            Set.of("time", "exit_code", "nodes", "tasks", "state", "step", "statistics");

    private final Input input;
    private final Set<Field> labels;
    private final EntrySink.Batch batch;
    private final Diagnostics diagnostics;

    JsonJobs(Input input, Set<Field> labels, EntrySink.Batch batch, Diagnostics diagnostics) {
        this.input = input;
        this.labels = labels;
        this.batch = batch;
        this.diagnostics = diagnostics;
    }

    /** A whole answer, a bare list of jobs, or one job, as {@code jq} leaves them. */
    void readDocument(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                readDocument(parser);
            }
            return;
        }
        long line = parser.currentLocation().getLineNr();
        ObjectNode job = JsonNodeFactory.instance.objectNode();
        List<EntryBuilder> steps = new ArrayList<>();
        boolean answer = false;
        boolean object = parser.currentToken() == JsonToken.START_OBJECT;
        for (String name = object ? parser.nextFieldName() : null; name != null; name = parser.nextFieldName()) {
            boolean list = parser.nextToken() == JsonToken.START_ARRAY;
            answer |= name.equals("jobs") || name.equals("meta");
            if (JOB_MEMBERS.contains(name)) {
                job.set(name, JsonInput.tree(parser));
            } else if (list && name.equals("steps")) {
                while (parser.nextToken() == JsonToken.START_OBJECT) {
                    steps.add(readStep(parser));
                }
            } else if (list && name.equals("jobs")) {
                readDocument(parser);
            } else if (list && name.equals("errors")) {
                JsonInput.tree(parser).forEach(this::reportError);
            } else {
                parser.skipChildren();
            }
        }
        input.nextRecord();
        if (!answer) {
            add(job, steps, line);
        }
    }

    private void add(JsonNode node, List<EntryBuilder> steps, long line) {
        Job job = JsonEntries.job(
                node, labels, why -> diagnostics.warn(WarningCode.BAD_JOBSTATS, input.name(), line, why));
        if (job == null) {
            diagnostics.skip(input.name(), line, "it has no job_id, time and state as sacct --json writes them");
            return;
        }
        batch.add(job);
        steps.forEach(step ->
                batch.add(step.id(job.id()).set(Field.CLUSTER, job.cluster()).step()));
    }

    /** 22.05 reports an empty result as error 9003. */
    private void reportError(JsonNode error) {
        if (error.path("error_number").asInt() != 9003) {
            diagnostics.warn(
                    WarningCode.SCHEDULER_ERROR,
                    input.name() + " reports an error: "
                            + Diagnostics.quote(error.path("error")
                                    .asText(error.path("description").asText())));
        }
    }

    private EntryBuilder readStep(JsonParser parser) throws IOException {
        ObjectNode step = JsonNodeFactory.instance.objectNode();
        Map<String, Tres> lists = new HashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            if (STEP_MEMBERS.contains(name)) {
                step.set(name, JsonInput.tree(parser));
            } else if (name.equals("tres")) {
                readTres(parser, lists);
            } else {
                parser.skipChildren();
            }
        }
        input.nextRecord();
        return JsonEntries.step(step, lists);
    }

    /** A step's use is under {@code requested}; {@code consumed} is its output traffic. */
    private void readTres(JsonParser parser, Map<String, Tres> lists) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            parser.skipChildren();
            return;
        }
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            boolean list = parser.nextToken() == JsonToken.START_ARRAY;
            if (name.equals("requested")) {
                readTres(parser, lists);
            } else if (name.equals("consumed") && labels.contains(Field.WRITTEN_BYTES)) {
                Map<String, Tres> output = new HashMap<>();
                readTres(parser, output);
                lists.put("written", output.getOrDefault("total", new Tres()));
            } else if (list && !name.equals("average")) {
                lists.put(name, readList(parser, !name.equals("allocated")));
            } else {
                parser.skipChildren();
            }
        }
    }

    /** These lists are most of the file, so no tree is built for them. */
    private static Tres readList(JsonParser parser, boolean usage) throws IOException {
        Tres tres = new Tres();
        while (parser.nextToken() == JsonToken.START_OBJECT) {
            String type = "";
            String name = "";
            long count = UNKNOWN;
            for (String member = parser.nextFieldName(); member != null; member = parser.nextFieldName()) {
                JsonToken token = parser.nextToken();
                if (token == JsonToken.VALUE_STRING && member.equals("type")) {
                    type = parser.getText();
                } else if (token == JsonToken.VALUE_STRING && member.equals("name")) {
                    name = parser.getText();
                } else if (member.equals("count")) {
                    count = token == JsonToken.VALUE_NUMBER_INT && parser.getTextLength() < 18
                            ? parser.getLongValue()
                            : JsonEntries.amount(JsonInput.tree(parser));
                } else {
                    parser.skipChildren();
                }
            }
            tres.item(type, name, Amount.or(count, UNKNOWN), usage);
        }
        return tres;
    }
}
