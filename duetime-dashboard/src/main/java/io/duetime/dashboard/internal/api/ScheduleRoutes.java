package io.duetime.dashboard.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.Admin;
import io.duetime.Page;
import io.duetime.ScheduleInfo;
import io.duetime.Schedules;
import io.duetime.Schedules.TriggerOutcome;
import io.duetime.dashboard.internal.http.Problem;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists, pauses, triggers and removes schedules. */
final class ScheduleRoutes {
    private final Admin admin;
    private final TypeNames types;
    private final Disclosure disclosure;

    ScheduleRoutes(Admin admin, TypeNames types, Disclosure disclosure) {
        this.admin = admin;
        this.types = types;
        this.disclosure = disclosure;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/api/schedules", this::list, "type", "cursor", "limit", "language")
                        .forClientsAcrossTypes(),
                Route.get("/api/schedules/find", this::find, "type", "group", "name", "language")
                        .forClients(),
                Route.post("/api/schedules/pause", this::pause, "type", "group", "name")
                        .forClients(),
                Route.post("/api/schedules/resume", input -> change(input, Schedules::resume), "type", "group", "name")
                        .forClients(),
                Route.post("/api/schedules/trigger", this::trigger, "type", "group", "name")
                        .forClients(),
                Route.post("/api/schedules/remove", this::remove, "type", "group", "name")
                        .forClients());
    }

    /** Fills a page from type after type, since applications often have one type for each schedule. */
    private Listing<ScheduleView> list(Input input) {
        int limit = input.pageSize();
        List<String> names = types.oneOrAll(input);
        Optional<Cursor> from = input.optionalText("cursor").map(Cursor::parse);
        List<ScheduleView> items = new ArrayList<>();
        List<String> rest =
                names.subList(from.map(cursor -> cursor.indexIn(names)).orElse(0), names.size());
        for (String type : input.has("type") ? rest : types.readable(rest)) {
            String within = from.filter(cursor -> cursor.type().equals(type))
                    .map(Cursor::within)
                    .orElse(null);
            int room = limit - items.size();
            Function<String, Page<ScheduleInfo>> read =
                    name -> admin.queue(name).schedules().list(within, Math.max(room, 1));
            for (Page<ScheduleInfo> page :
                    input.has("type") ? List.of(read.apply(type)) : types.readEach(List.of(type), read)) {
                if (room == 0 && !page.items().isEmpty()) {
                    return new Listing<>(items, new Cursor(type, null).format());
                }
                page.items().stream()
                        .filter(schedule -> ScheduleScope.mayUse(input.caller(), schedule))
                        .forEach(schedule ->
                                items.add(view(type, schedule, Optional.empty(), input, Disclosure.Detail.PREVIEW)));
                if (page.next().isPresent()) {
                    return new Listing<>(items, new Cursor(type, page.next().get()).format());
                }
            }
        }
        return Listing.of(items);
    }

    private ScheduleView find(Input input) {
        String type = types.one(input);
        ScheduleInfo schedule = schedules(type, input).find(input.text("name")).orElseThrow(() -> missing(input));
        Optional<ScheduleHold> ofType = ScheduleHold.ofType(admin.stats(type), admin.workers());
        return view(type, schedule, ScheduleHold.of(schedule, ofType), input, Disclosure.Detail.FULL);
    }

    /** A pause would hide that a schedule has ended, and offer a resume that starts nothing. */
    private ScheduleView pause(Input input) {
        ScheduleView before = find(input);
        return before.state() == ScheduleInfo.State.ENDED ? before : change(input, Schedules::pause);
    }

    private ScheduleView change(Input input, BiPredicate<Schedules<byte[]>, String> change) {
        if (!change.test(schedules(types.one(input), input), input.text("name"))) {
            throw missing(input);
        }
        return find(input);
    }

    private Outcome trigger(Input input) {
        TriggerOutcome outcome = schedules(types.one(input), input).trigger(input.text("name"));
        if (outcome == TriggerOutcome.NOT_FOUND) {
            throw missing(input);
        }
        return new Outcome(outcome);
    }

    private Outcome remove(Input input) {
        if (!schedules(types.one(input), input).remove(input.text("name"))) {
            throw missing(input);
        }
        return new Outcome(RemoveOutcome.REMOVED);
    }

    private ScheduleView view(
            String type, ScheduleInfo schedule, Optional<ScheduleHold> hold, Input input, Disclosure.Detail detail) {
        return ScheduleView.of(
                type, schedule, hold, ScheduleView.languageOf(input), disclosure.payload(schedule.payload(), detail));
    }

    private Schedules<byte[]> schedules(String type, Input input) {
        return Scope.of(input.acting(admin).queue(type), input).schedules();
    }

    private static Problem missing(Input input) {
        return Problem.notFound("schedule", input.text("name"));
    }

    enum RemoveOutcome {
        REMOVED
    }

    /** A type, and the core's cursor within it. */
    private record Cursor(String type, @Nullable String within) {
        static Cursor parse(String text) {
            String[] parts = text.split("\\.", 2);
            if (!parts[0].matches("(\\p{XDigit}{2}){1,512}")) {
                throw invalid();
            }
            return new Cursor(
                    new String(HexFormat.of().parseHex(parts[0]), UTF_8), parts.length == 1 ? null : parts[1]);
        }

        String format() {
            return HexFormat.of().formatHex(type.getBytes(UTF_8)) + (within == null ? "" : "." + within);
        }

        int indexIn(List<String> types) {
            if (!types.contains(type)) {
                throw invalid();
            }
            return types.indexOf(type);
        }

        private static Problem invalid() {
            return Problem.badRequest("cursor is not one that this list gave");
        }
    }
}
