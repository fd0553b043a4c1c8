package jobeff.report;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a command found, in the three shapes that formats need. Each is built only if it is asked for.
 *
 * @param sections for programs
 * @param page for people
 * @param series for metric stores
 */
public record Content(Supplier<List<Table<?>>> sections, Supplier<List<Block>> page, Supplier<List<Series>> series) {
    public static Content of(Supplier<List<Table<?>>> sections, Supplier<List<Block>> page) {
        return new Content(sections, page, List::of);
    }

    /** With more blocks at the end of its page. */
    public Content followedBy(List<Block> more) {
        return new Content(
                sections,
                () -> Stream.concat(page.get().stream(), more.stream()).toList(),
                series);
    }
}
