package io.duetime.cron;

import static io.duetime.Cron.Dialect.SPRING;
import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Cron;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.scheduling.support.CronExpression;

class CronPropertiesTest {
    private static final List<ZoneId> ZONES = Stream.of(
                    "America/New_York", "Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Antarctica/Troll")
            .map(ZoneId::of)
            .toList();

    private final Random random = new Random(20_270_314);
    private final RandomExpressions expressions = new RandomExpressions(random);

    @Test
    void timesAreStrictlyLaterWholeSeconds() {
        for (Cron cron : crons(2000)) {
            ZoneId zone = someZone();
            Instant after =
                    random.nextBoolean() ? someInstant() : nearAChange(zone).plusNanos(random.nextInt(1_000_000_000));
            List<Instant> times = cron.preview(after, zone, 5);

            assertThat(times)
                    .as("%s in %s after %s", cron, zone, after)
                    .hasSize(5)
                    .isSorted()
                    .doesNotHaveDuplicates()
                    .allMatch(time -> time.isAfter(after) && time.equals(time.truncatedTo(SECONDS)));
        }
    }

    @Test
    void timesEqualSpringsInUtc() {
        for (Cron cron : crons(3000)) {
            CronExpression spring = CronExpression.parse(cron.expression());
            Instant after = someInstant();
            for (Instant time : cron.preview(after, UTC, 3)) {
                ZonedDateTime expected = spring.next(after.atZone(UTC));
                assertThat(time.atZone(UTC)).as("%s after %s", cron, after).isEqualTo(expected);
                after = time;
            }
        }
    }

    @Test
    void whatIsRefusedNeverFiresInSpringEither() {
        List<String> refused = Stream.generate(expressions::spring)
                .limit(2000)
                .filter(text -> tryParse(text).isEmpty())
                .toList();

        assertThat(refused).isNotEmpty().allSatisfy(text -> {
            assertThatThrownBy(() -> Cron.parse(text, SPRING)).hasMessageEndingWith("would never fire");
            assertThat(CronExpression.parse(text).next(someInstant().atZone(UTC)))
                    .as(text)
                    .isNull();
        });
    }

    @Test
    void aroundAChangeOfTheClocksTimesEqualThoseOfWatchingEveryMinute() {
        for (int i = 0; i < 300; i++) {
            Cron cron = Cron.parse(expressions.timeOfDay().replaceFirst("\\S+", "0") + " * * *");
            ZoneId zone = someZone();
            Instant change = zone.getRules().nextTransition(someInstant()).getInstant();
            Instant start = change.minus(Duration.ofHours(6));
            Instant end = change.plus(Duration.ofHours(6));
            List<Instant> watched = watch(cron, zone, start, end);
            Instant after = start.plusSeconds(random.nextInt(9 * 3600));

            assertThat(cron.preview(after, zone, 720).stream()
                            .filter(time -> !time.isAfter(end))
                            .toList())
                    .as("%s in %s after %s", cron, zone, after)
                    .isEqualTo(watched.stream().filter(after::isBefore).toList());
        }
    }

    @Test
    void everyExpressionSurvivesBeingStoredAndHasDescriptions() {
        for (Cron cron : crons(1000)) {
            assertThat(Cron.parse(cron.expression(), cron.dialect())).isEqualTo(cron);
            assertThat(cron.describe(Locale.ENGLISH)).matches("(At|Every) [A-Za-z0-9:, ]+");
            assertThat(cron.describe(Locale.CHINESE)).matches("[\\p{IsHan}0-9:，、]+");
        }
    }

    @Test
    void aTypoIsEitherRefusedByNameOrGivesAWorkingExpression() {
        String keys = "0123456789*?/-,#LW@ %$\\x";
        for (int i = 0; i < 3000; i++) {
            StringBuilder text = new StringBuilder(expressions.spring());
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(3), String.valueOf(keys.charAt(random.nextInt(keys.length()))));
            try {
                Cron cron = Cron.parse(text.toString());
                assertThat(cron.next(Instant.EPOCH.minusSeconds(1), UTC))
                        .as("%s", text)
                        .isPresent();
                assertThat(cron.describe(Locale.ENGLISH)).isNotBlank();
            } catch (IllegalArgumentException refusal) {
                assertThat(refusal)
                        .hasMessageFindingMatch(
                                "^cron expression \".*\": (it |a space|(second|minute|hour|day of month|month|day of week|year): )");
            }
        }
    }

    /** The rule for changes of the clocks, in the slow and obvious way. */
    private static List<Instant> watch(Cron cron, ZoneId zone, Instant start, Instant end) {
        Set<LocalTime> readings = cron.preview(Instant.EPOCH, UTC, 1440).stream()
                .map(time -> time.atZone(UTC).toLocalTime())
                .collect(Collectors.toSet());
        boolean allHours = readings.stream().map(LocalTime::getHour).distinct().count() == 24;
        List<Instant> times = new ArrayList<>();
        LocalDateTime latest = LocalDateTime.ofInstant(start, zone);
        for (Instant now = start.plusSeconds(60); !now.isAfter(end); now = now.plusSeconds(60)) {
            LocalDateTime shown = LocalDateTime.ofInstant(now, zone);
            boolean passedAReading = false;
            while (latest.isBefore(shown)) {
                latest = latest.plusMinutes(1);
                passedAReading |= readings.contains(latest.toLocalTime());
            }
            if (allHours ? readings.contains(shown.toLocalTime()) : passedAReading) {
                times.add(now);
            }
        }
        return times;
    }

    private List<Cron> crons(int count) {
        return Stream.generate(expressions::spring)
                .flatMap(text -> tryParse(text).stream())
                .limit(count)
                .toList();
    }

    private static Optional<Cron> tryParse(String text) {
        try {
            return Optional.of(Cron.parse(text, SPRING));
        } catch (IllegalArgumentException refused) {
            return Optional.empty();
        }
    }

    private ZoneId someZone() {
        return ZONES.get(random.nextInt(ZONES.size()));
    }

    private Instant someInstant() {
        return Instant.parse("2020-01-01T00:00:00Z")
                .plusMillis(random.nextLong(Duration.ofDays(7300).toMillis()));
    }

    private Instant nearAChange(ZoneId zone) {
        ZoneOffsetTransition change = zone.getRules().nextTransition(someInstant());
        return change.getInstant().plusSeconds(random.nextInt(-7200, 7200));
    }
}
