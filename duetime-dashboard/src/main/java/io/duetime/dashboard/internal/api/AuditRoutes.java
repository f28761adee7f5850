package io.duetime.dashboard.internal.api;

import io.duetime.AuditEntry;
import io.duetime.AuditLog;
import io.duetime.Page;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads and searches the audit log. */
final class AuditRoutes {
    private static final int MAX_SEARCHED = 10_000;
    private static final int SEARCHED_AT_A_TIME = 500;

    private final AuditLog log;

    AuditRoutes(AuditLog log) {
        this.log = log;
    }

    List<Route> routes() {
        return List.of(Route.get("/api/audit", this::list, "text", "cursor", "limit"));
    }

    private Listing<EntryView> list(Input input) {
        String text = input.optionalText("text").orElse("").strip().toLowerCase(Locale.ROOT);
        int limit = input.pageSize();
        int pageSize = text.isEmpty() ? limit + 1 : SEARCHED_AT_A_TIME;
        List<EntryView> found = new ArrayList<>();
        String cursor = input.optionalText("cursor").orElse(null);
        int searched = 0;
        do {
            Page<AuditEntry> page = log.list(cursor, pageSize);
            for (AuditEntry entry : page.items()) {
                if (!mentions(entry, text)) {
                    continue;
                } else if (found.size() == limit) {
                    return new Listing<>(
                            found, Long.toString(found.get(limit - 1).number()));
                }
                found.add(EntryView.of(entry));
            }
            cursor = page.next().orElse(null);
            searched += pageSize;
        } while (cursor != null && searched < MAX_SEARCHED);
        return new Listing<>(found, cursor);
    }

    private static boolean mentions(AuditEntry entry, String text) {
        return Stream.of(List.of(entry.actor(), entry.action()), entry.details().values(), entry.ids())
                .flatMap(part -> part.stream())
                .anyMatch(part -> part.toLowerCase(Locale.ROOT).contains(text));
    }

    record EntryView(
            long number, Instant time, String actor, String action, Map<String, String> details, List<String> ids) {
        static EntryView of(AuditEntry entry) {
            return new EntryView(
                    entry.number(), entry.at(), entry.actor(), entry.action(), entry.details(), entry.ids());
        }
    }
}
