package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.column.Column;
import jobeff.column.RunColumns;
import jobeff.model.Run;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What a command reads follows from what it shows, and never changes a figure. */
class MixedColumnsTest {
    private static final List<String[]> ROWS = Jobeff.text("slurm-26.05/rich-exact.usv")
            .replace("new\nline", "new line")
            .lines()
            .map(line -> line.split("\u001f", -1))
            .toList();
    private static final Set<String> IN_EVERY_DUMP = Set.of("JobID", "Submit", "Start", "State", "Elapsed");
    private static final List<String> TOTALS = List.of(
            "runs", "core_seconds", "cpu_seconds", "mem_gib_seconds", "mem_waste_gib_seconds", "weighted_waste");

    private static String dump(IntPredicate kept) {
        return ROWS.stream()
                .map(row -> IntStream.range(0, row.length)
                                .filter(column -> IN_EVERY_DUMP.contains(ROWS.get(0)[column]) || kept.test(column))
                                .mapToObj(column -> row[column] + "\u001f")
                                .collect(Collectors.joining())
                        + "\n")
                .collect(Collectors.joining());
    }

    private static List<Double> totals(String text, String command) {
        Reply reply = Jobeff.report(text, command.split(" "));
        return TOTALS.stream()
                .map(key -> reply.json().path("totals").path(key).asDouble(-1))
                .map(total -> Math.rint(total * 1000))
                .toList();
    }

    @Property(tries = 15, seed = "4")
    void everyCommandGivesTheSameTotalsInAnyOrderOfDumps(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> dumps = new ArrayList<>(
                Stream.generate(() -> BitSet.valueOf(random.longs(2).toArray()))
                        .limit(3)
                        .map(columns -> dump(columns::get))
                        .toList());
        List<Double> expected = totals(String.join("", dumps), "report");

        for (String command : List.of("report -o job_id", "waste", "waste --by account,name", "summary", "advise")) {
            Collections.shuffle(dumps, random);
            assertThat(totals(String.join("", dumps), command)).as(command).isEqualTo(expected);
        }
    }

    @Example
    void twoPartsOfADumpGiveWhatTheWholeGives() {
        IntPredicate memory = column -> ROWS.get(0)[column].matches("MaxRSS|NTasks|TRESUsage.*|Account|JobName");

        assertThat(Jobeff.report(dump(memory) + dump(memory.negate())).rows())
                .isNotEmpty()
                .isEqualTo(Jobeff.report(dump(column -> true)).rows());
    }

    @Example
    void eachColumnAloneHasTheValuesThatItHasAmongAll() {
        String text = dump(column -> true);
        Reply all = Jobeff.report(text);

        for (Column<Run> column : RunColumns.CATALOGUE.all()) {
            assertThat(Jobeff.report(text, "-o", column.key()).column(column.key()))
                    .as(column.key())
                    .isEqualTo(all.column(column.key()));
        }
    }
}
