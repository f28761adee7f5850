package io.duetime.dashboard.internal.api;

import io.duetime.Cron;
import io.duetime.Recurrence;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Reads a recurrence from a request's fields. */
final class RecurrenceInput {
    static final List<String> FIELDS = List.of(
            "cron",
            "zone",
            "everyMillis",
            "fixedDelayMillis",
            "startingAt",
            "endingAt",
            "spreadMillis",
            "missed",
            "catchUpCap",
            "overlap",
            "calendar",
            "onDayOff");

    private static final int MIN_PERIOD_MILLIS = 10;
    private static final int MAX_CATCH_UP = 1000;

    private RecurrenceInput() {}

    static Recurrence read(Input input) {
        Recurrence recurrence = withMissed(withBounds(times(input), input), input);
        if (input.has("spreadMillis")) {
            recurrence = recurrence.spread(input.millis("spreadMillis", 0));
        }
        if (input.has("overlap")) {
            recurrence = recurrence.overlap(input.choice("overlap", Recurrence.Overlap.class));
        }
        if (input.has("calendar")) {
            recurrence = recurrence.onWorkdays(input.text("calendar"), zone(input));
        } else if (input.has("zone") && !input.has("cron")) {
            throw Problem.badRequest("zone goes only with cron or calendar");
        }
        return input.has("onDayOff")
                ? recurrence.onDayOff(input.choice("onDayOff", Recurrence.DayOff.class))
                : recurrence;
    }

    private static Recurrence times(Input input) {
        String field = input.oneOf("cron", "everyMillis", "fixedDelayMillis")
                .orElseThrow(() -> Problem.badRequest("give cron, everyMillis or fixedDelayMillis"));
        return switch (field) {
            case "cron" -> Recurrence.cron(Cron.parse(input.text(field)), zone(input));
            case "everyMillis" -> Recurrence.every(input.millis(field, MIN_PERIOD_MILLIS));
            default -> Recurrence.fixedDelay(input.millis(field, MIN_PERIOD_MILLIS));
        };
    }

    private static Recurrence withBounds(Recurrence recurrence, Input input) {
        Recurrence started = input.has("startingAt") ? recurrence.startingAt(input.time("startingAt")) : recurrence;
        if (!input.has("endingAt")) {
            return started;
        } else if (started.startingAt().filter(input.time("endingAt")::isBefore).isPresent()) {
            throw Problem.badRequest("endingAt is before startingAt").because("span_reversed", Map.of());
        }
        return started.endingAt(input.time("endingAt"));
    }

    private static Recurrence withMissed(Recurrence recurrence, Input input) {
        Recurrence.Missed missed =
                input.has("missed") ? input.choice("missed", Recurrence.Missed.class) : recurrence.missed();
        if (input.has("catchUpCap") && missed != Recurrence.Missed.CATCH_UP) {
            throw Problem.badRequest("catchUpCap goes only with missed: catch_up");
        }
        return switch (missed) {
            case RUN_ONCE -> recurrence;
            case SKIP -> recurrence.skipMissed();
            case CATCH_UP -> recurrence.catchUp((int) input.number("catchUpCap", 1, MAX_CATCH_UP));
        };
    }

    /** Takes a zone's name in any letter case, and with spaces for its underscores. */
    private static ZoneId zone(Input input) {
        String typed = input.text("zone").strip();
        String name = ZoneId.getAvailableZoneIds().stream()
                .filter(typed.replace(' ', '_')::equalsIgnoreCase)
                .findFirst()
                .orElse(typed);
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw Problem.badRequest("zone must be a time zone like Asia/Tokyo, but is " + Json.quote(typed))
                    .because("bad_zone", Map.of());
        }
    }
}
