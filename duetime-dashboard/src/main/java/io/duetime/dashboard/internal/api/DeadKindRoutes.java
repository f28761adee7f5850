package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.DeadSummary;
import io.duetime.DeadTasks;
import io.duetime.Page;
import io.duetime.dashboard.internal.http.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Counts dead tasks by their kind of error, and gives the keys of a kind or a time span. A caller who then acts on
 * those keys touches no task that has died since.
 */
final class DeadKindRoutes {
    /** How many dead tasks of a type one request goes through. */
    static final int WINDOW = 10_000;

    /** Small enough that one call holds up Redis for only a few milliseconds. */
    private static final int PAGE_SIZE = 200;

    private final Admin admin;
    private final TypeNames types;
    private final Disclosure disclosure;

    DeadKindRoutes(Admin admin, TypeNames types, Disclosure disclosure) {
        this.admin = admin;
        this.types = types;
        this.disclosure = disclosure;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/api/dead/kinds", this::kinds, "type", "from", "before"),
                Route.get("/api/dead/keys", this::keys, "type", "from", "before", "kind", "cursor"));
    }

    private Kinds kinds(Input input) {
        Listing<DeathView> window = window(input);
        Map<ErrorKind, List<DeathView>> byKind = window.items().stream()
                .collect(Collectors.groupingBy(DeathView::kind, LinkedHashMap::new, Collectors.toList()));
        List<Kind> commonest = byKind.entrySet().stream()
                .map(own -> Kind.of(own.getKey(), own.getValue()))
                .sorted(Comparator.comparingInt(Kind::count).reversed())
                .limit(Input.MAX_ITEMS)
                .toList();
        return new Kinds(commonest, byKind.size(), window.items().size(), window.next() == null);
    }

    private Listing<String> keys(Input input) {
        Optional<String> kind = input.optionalText("kind");
        Listing<DeathView> window = window(input);
        return new Listing<>(
                window.items().stream()
                        .filter(death -> kind.isEmpty() || death.kind().id().equals(kind.get()))
                        .map(DeathView::deadKey)
                        .toList(),
                window.next());
    }

    /** Reads the latest deaths of the request's time span, up to {@link #WINDOW}. */
    private Listing<DeathView> window(Input input) {
        String type = types.one(input);
        Instant from = input.has("from") ? input.time("from") : Instant.MIN;
        @Nullable Instant before = input.has("before") ? input.time("before") : null;
        if (before != null && before.isBefore(from)) {
            throw Problem.badRequest("before is earlier than from").because("span_reversed", Map.of());
        }
        DeadTasks dead = admin.deadTasks(type);
        List<DeathView> deaths = new ArrayList<>();
        String cursor = input.optionalText("cursor").orElse(null);
        do {
            Page<DeadSummary> page = dead.list(before, cursor, Math.min(PAGE_SIZE, WINDOW - deaths.size()));
            for (DeadSummary one : page.items()) {
                if (one.diedAt().isBefore(from)) {
                    return Listing.of(deaths);
                }
                deaths.add(DeathView.of(type, one, disclosure));
            }
            cursor = page.next().orElse(null);
        } while (cursor != null && deaths.size() < WINDOW);
        return new Listing<>(deaths, cursor);
    }

    record Kinds(List<Kind> items, int kinds, int counted, boolean complete) {}

    record Kind(String id, String pattern, int count, Instant firstAt, DeathView latest) {
        static Kind of(ErrorKind kind, List<DeathView> latestFirst) {
            Instant firstAt = latestFirst.get(latestFirst.size() - 1).endedAt();
            return new Kind(kind.id(), kind.pattern(), latestFirst.size(), firstAt, latestFirst.get(0));
        }
    }
}
