package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** What a run of jobeff printed and returned. */
public record Reply(int status, String out, String err) {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** Standard output, of a command that must have succeeded. One that failed prints nothing, and so lacks any text. */
    public String printed() {
        assertThat(status).as(err).isZero();
        return out;
    }

    public JsonNode json() {
        assertThat(status).as(err).isZero();
        try {
            return MAPPER.readTree(out);
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    public List<JsonNode> rows() {
        return section("rows");
    }

    public List<JsonNode> section(String name) {
        List<JsonNode> rows = new ArrayList<>();
        json().path(name).forEach(rows::add);
        return rows;
    }

    public List<JsonNode> where(String key, String value) {
        return rows().stream()
                .filter(row -> row.path(key).asText().equals(value))
                .toList();
    }

    public JsonNode only(String key, String value) {
        List<JsonNode> rows = where(key, value);
        assertThat(rows).as("rows with %s %s", key, value).hasSize(1);
        return rows.get(0);
    }

    public JsonNode job(String id) {
        return only("job_id", id);
    }

    public List<String> column(String key) {
        return rows().stream().map(row -> row.path(key).asText()).toList();
    }

    public double total(String key) {
        return number(json().path("totals"), key);
    }

    public List<String> warnings() {
        return section("warnings").stream()
                .map(warning -> warning.path("code").asText())
                .toList();
    }

    /** Fails on null, which would otherwise read as zero. */
    public static double number(JsonNode row, String key) {
        assertThat(row.path(key).isNumber())
                .as("%s is a number in %s", key, row)
                .isTrue();
        return row.path(key).asDouble();
    }

    public static List<String> texts(JsonNode row, String key) {
        List<String> texts = new ArrayList<>();
        row.path(key).forEach(item -> texts.add(item.asText()));
        return texts;
    }

    /** Asserts a failure that is explained in one line, with nothing on standard output. */
    public void isRefusal(int expected, String... words) {
        assertThat(status).as(err).isEqualTo(expected);
        assertThat(err).startsWith("jobeff: ").hasLineCount(1).contains(words);
        assertThat(out).isEmpty();
    }
}
