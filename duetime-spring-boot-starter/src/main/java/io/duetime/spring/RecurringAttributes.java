package io.duetime.spring;

import static io.duetime.spring.internal.setup.SetupException.checked;

import io.duetime.Cron;
import io.duetime.PayloadCodec;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.TaskType;
import io.duetime.spring.internal.setup.SetupException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.boot.convert.DurationStyle;

/** Reads the schedule from a {@link Recurring}, and names the attribute that is at fault. */
final class RecurringAttributes {
    private static final String OFF = "-";

    private final Recurring annotation;
    private final String where;
    private final UnaryOperator<String> resolver;

    RecurringAttributes(Recurring annotation, String where, UnaryOperator<String> resolver) {
        this.annotation = annotation;
        this.where = where;
        this.resolver = resolver;
    }

    /** Returns nothing if the schedule is turned off. */
    Optional<Schedule<Object>> schedule(String name) {
        return recurrence()
                .map(recurrence -> Schedule.<Object>of(name, recurrence, Map.of()))
                .map(schedule -> checked("shards of " + where, () -> schedule.shards(annotation.shards())))
                .map(schedule -> read(
                                "then",
                                annotation.then(),
                                type -> schedule.then(
                                        TaskType.of(type, Object.class).codec(PayloadCodec.json()), Map.of()))
                        .orElse(schedule));
    }

    private Optional<Recurrence> recurrence() {
        List<String> given = Stream.of(
                        read("cron", annotation.cron(), text -> text),
                        read("every", annotation.every(), text -> text),
                        read("fixedDelay", annotation.fixedDelay(), text -> text))
                .flatMap(Optional::stream)
                .toList();
        if (given.size() != 1) {
            throw new SetupException(
                    where + " needs exactly one of cron, every and fixedDelay, but has " + given.size());
        }
        return given.contains(OFF) ? Optional.empty() : Optional.of(withPolicies(onCalendar(times())));
    }

    private Recurrence times() {
        ZoneId zone =
                read("zone", annotation.zone(), RecurringAttributes::zoneOf).orElse(ZoneOffset.UTC);
        Optional<Cron.Dialect> dialect =
                read("dialect", annotation.dialect(), text -> choice(text, Cron.Dialect.values()));
        return read(
                        "cron",
                        annotation.cron(),
                        text -> Recurrence.cron(
                                dialect.map(chosen -> Cron.parse(text, chosen)).orElseGet(() -> Cron.parse(text)),
                                zone))
                .or(() ->
                        read("every", annotation.every(), text -> Recurrence.every(DurationStyle.detectAndParse(text))))
                .or(() -> read(
                        "fixedDelay",
                        annotation.fixedDelay(),
                        text -> Recurrence.fixedDelay(DurationStyle.detectAndParse(text))))
                .orElseThrow();
    }

    private Recurrence onCalendar(Recurrence times) {
        Optional<ZoneId> zone = read("zone", annotation.zone(), RecurringAttributes::zoneOf);
        Recurrence recurrence = read("onWorkdays", annotation.onWorkdays(), calendar -> {
                    if (zone.isEmpty() && times.kind() == Recurrence.Kind.EVERY) {
                        throw new IllegalArgumentException("every needs a zone to tell the days by");
                    }
                    return times.onWorkdays(calendar, zone.orElse(times.zone()));
                })
                .orElse(times);
        return read(
                        "onDayOff",
                        annotation.onDayOff(),
                        text -> recurrence.onDayOff(choice(text, Recurrence.DayOff.values())))
                .orElse(recurrence);
    }

    private Recurrence withPolicies(Recurrence times) {
        Recurrence recurrence = read(
                        "spread", annotation.spread(), text -> times.spread(DurationStyle.detectAndParse(text)))
                .orElse(times)
                .overlap(annotation.overlap());
        return switch (annotation.catchUp()) {
            case 0 -> recurrence.skipMissed();
            case 1 -> recurrence;
            default -> checked("catchUp of " + where, () -> recurrence.catchUp(annotation.catchUp()));
        };
    }

    private <V> Optional<V> read(String attribute, String text, Function<String, V> parser) {
        return checked(
                attribute + " of " + where,
                () -> Optional.of(resolver.apply(text).strip())
                        .filter(resolved -> !resolved.isEmpty())
                        .map(parser));
    }

    private static ZoneId zoneOf(String text) {
        return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                .filter(text::equalsIgnoreCase)
                .findAny()
                .orElse(text.contains("/") ? text : text.toUpperCase(Locale.ROOT)));
    }

    private static <E extends Enum<E>> E choice(String text, E[] choices) {
        return Arrays.stream(choices)
                .filter(one -> one.name().replace("_", "").equalsIgnoreCase(text.replaceAll("[-_ ]", "")))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("\"" + text + "\" is none of " + Arrays.toString(choices)));
    }
}
