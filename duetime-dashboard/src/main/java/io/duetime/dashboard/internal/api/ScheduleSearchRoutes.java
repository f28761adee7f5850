package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.Page;
import io.duetime.ScheduleInfo;
import io.duetime.TypeStats;
import io.duetime.WorkerInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Searches, filters and sorts schedules. Redis has them only by name, so each search reads them all, up to a limit. */
final class ScheduleSearchRoutes {
    private static final int MAX_SCHEDULES = 20_000;
    private static final long MAX_PAYLOAD_BYTES = 32 << 20;

    /** Small enough that one call holds up Redis for only a few milliseconds. */
    private static final int PAGE_SIZE = 200;

    private final Admin admin;
    private final TypeNames types;
    private final Disclosure disclosure;

    ScheduleSearchRoutes(Admin admin, TypeNames types, Disclosure disclosure) {
        this.admin = admin;
        this.types = types;
        this.disclosure = disclosure;
    }

    List<Route> routes() {
        return List.of(Route.get(
                "/api/schedules/search",
                this::search,
                "type",
                "text",
                "filter",
                "sort",
                "offset",
                "limit",
                "language"));
    }

    private Found search(Input input) {
        ScheduleQuery query = ScheduleQuery.read(input);
        int limit = input.pageSize();
        long wantedOffset = input.has("offset") ? input.number("offset", 0, Integer.MAX_VALUE) : 0;
        Map<String, TypeStats> stats = new TreeMap<>();
        (input.has("type") ? List.of(admin.stats(types.one(input))) : types.stats(types.oneOrAll(input)))
                .stream().filter(own -> own.schedules() > 0).forEach(own -> stats.put(own.type(), own));
        Scan scan = new Scan(query, admin.workers(), stats);
        types.readEach(List.copyOf(stats.keySet()), scan::read);

        scan.matches.sort(query.order());
        int lastPage = Math.max(0, scan.matches.size() - 1) / limit * limit;
        int offset = wantedOffset < scan.matches.size() ? (int) wantedOffset : lastPage;
        Locale language = ScheduleView.languageOf(input);
        List<ScheduleView> items = scan.matches.stream()
                .skip(offset)
                .limit(limit)
                .map(match -> ScheduleView.of(
                        match.type(),
                        match.schedule(),
                        match.hold(),
                        language,
                        disclosure.payload(match.schedule().payload(), Disclosure.Detail.PREVIEW)))
                .toList();
        return new Found(items, offset, scan.matches.size(), scan.searched, scan.typesReadWhole == stats.size());
    }

    /** One search's way through the types. */
    private final class Scan {
        private final ScheduleQuery query;
        private final List<WorkerInfo> workers;
        private final Map<String, TypeStats> stats;
        private final List<ScheduleQuery.Candidate> matches = new ArrayList<>();
        private int searched;
        private long bytes;
        private int typesReadWhole;

        Scan(ScheduleQuery query, List<WorkerInfo> workers, Map<String, TypeStats> stats) {
            this.query = query;
            this.workers = workers;
            this.stats = stats;
        }

        /** Tells whether it read the type to its end. */
        boolean read(String type) {
            Optional<ScheduleHold> ofType =
                    Optional.ofNullable(stats.get(type)).flatMap(own -> ScheduleHold.ofType(own, workers));
            String cursor = null;
            while (searched < MAX_SCHEDULES && bytes < MAX_PAYLOAD_BYTES) {
                Page<ScheduleInfo> page =
                        admin.queue(type).schedules().list(cursor, Math.min(PAGE_SIZE, MAX_SCHEDULES - searched));
                for (ScheduleInfo schedule : page.items()) {
                    searched++;
                    bytes += schedule.payload().length;
                    ScheduleQuery.Candidate candidate =
                            new ScheduleQuery.Candidate(type, schedule, ScheduleHold.of(schedule, ofType));
                    if (query.matches(candidate)) {
                        matches.add(candidate);
                    }
                }
                if (page.next().isEmpty()) {
                    typesReadWhole++;
                    return true;
                }
                cursor = page.next().get();
            }
            return false;
        }
    }

    record Found(List<ScheduleView> items, int offset, int matches, int searched, boolean complete) {}
}
