package jobeff.source.slurm.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import jobeff.model.Resources;
import jobeff.source.slurm.Tres;
import jobeff.source.slurm.Values;
import jobeff.source.text.TextCache;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValuePropertiesTest {
    private static long millis(String text) {
        return Values.millis(text.getBytes(UTF_8), 0, text.length());
    }

    @Property(seed = "5")
    void durationsRoundTrip(@ForAll @LongRange(min = 0, max = 100_000_000_000_000L) long millis) {
        Duration span = Duration.ofMillis(millis);
        String clock = String.format(
                Locale.ROOT,
                "%s%02d:%02d:%02d",
                span.toDays() > 0 ? span.toDays() + "-" : "",
                span.toHoursPart(),
                span.toMinutesPart(),
                span.toSecondsPart());
        assertThat(millis(clock)).isEqualTo(span.toSeconds() * 1000);
        assertThat(millis(String.format(
                        Locale.ROOT,
                        "%02d:%02d.%03d",
                        span.toMinutesPart(),
                        span.toSecondsPart(),
                        span.toMillisPart())))
                .isEqualTo(millis % 3_600_000);
    }

    @Property(seed = "6")
    void sizesRoundTrip(
            @ForAll @LongRange(min = 0, max = 4000) long amount,
            @ForAll @IntRange(min = 1, max = 5) int power,
            @ForAll boolean half) {
        byte[] text = (amount + (half ? ".50" : "") + "KMGTP".substring(power - 1, power)).getBytes(UTF_8);
        assertThat(Values.size(text, 0, text.length, 1)).isEqualTo((2 * amount + (half ? 1 : 0)) << (10 * power - 1));
    }

    @Property(seed = "7")
    void idsRoundTrip(
            @ForAll @LongRange(min = 1, max = 4_294_967_295L) long number,
            @ForAll @IntRange(min = 0, max = 4_000_000) int index,
            @ForAll @IntRange(min = 0, max = 3) int form,
            @ForAll @IntRange(min = 0, max = 3) int step) {
        String job = number
                + List.of("", "_" + index, "+" + index, "_[" + index + "-9999999,3...]")
                        .get(form);
        String stepName = Arrays.asList(null, "batch", "extern", "" + index).get(step);
        byte[] text = (job + (stepName == null ? "" : "." + stepName)).getBytes(UTF_8);
        RowId id = RowId.parse(text, 0, text.length, new TextCache());
        assertThat(id.job().shown()).isEqualTo(job);
        assertThat(id.step()).isEqualTo(stepName);
    }

    @Property(seed = "8")
    void tresListsRoundTripInAnyOrder(
            @ForAll @LongRange(min = 1, max = 999_999) long cpus,
            @ForAll @LongRange(min = 1, max = 99_999_999) long mib,
            @ForAll @LongRange(min = 0, max = 64) long gpus,
            @ForAll long seed) {
        List<String> items = new ArrayList<>(List.of(
                "cpu=" + cpus,
                "mem=" + mib + "M",
                "node=2",
                "billing=7",
                "gres/gpu=" + gpus,
                "gres/gpu:a100=" + gpus,
                "gres/gpumem=9",
                "gres/tmp=5G"));
        Collections.shuffle(items, new Random(seed));
        byte[] text = String.join(",", items).getBytes(UTF_8);
        Tres tres = new Tres();
        assertThat(tres.parse(text, 0, text.length, false)).isTrue();
        assertThat(tres.resources()).isEqualTo(new Resources(2, cpus, gpus, mib << 20, 7));
    }

    @Property(seed = "9")
    void timesAgreeWithTheJdk(
            @ForAll @LongRange(min = 100_000, max = 4_000_000_000L) long second,
            @ForAll @IntRange(min = 0, max = 2) int place) {
        ZoneId zone = ZoneId.of(
                List.of("UTC", "America/New_York", "Australia/Lord_Howe").get(place));
        LocalDateTime local = LocalDateTime.ofInstant(Instant.ofEpochSecond(second), zone);
        byte[] text = local.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME).getBytes(UTF_8);
        assertThat(new TimeParser(zone).parse(text, 0, text.length))
                .isEqualTo(local.atZone(zone).toEpochSecond());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1:2",
                "00:60:00",
                "00:00:60",
                "1-00:00",
                "12",
                "-00:01:00",
                "00:00:00:00",
                "00:01.x",
                "4:00:25 AM"
            })
    void whatIsNoDurationIsBad(String text) {
        assertThat(millis(text)).isEqualTo(Values.BAD);
    }
}
