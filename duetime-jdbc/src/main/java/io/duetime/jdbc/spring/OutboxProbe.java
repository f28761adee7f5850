package io.duetime.jdbc.spring;

import io.duetime.DuetimeException;
import io.duetime.jdbc.Outbox;
import io.duetime.jdbc.OutboxStats;
import io.duetime.jdbc.internal.Recent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Finds out whether the outboxes' tables can be read, whatever the Boot version. Rows that wait do not make an instance
 * unhealthy: it can still commit, and a restart would not move them.
 */
final class OutboxProbe {
    record Result(boolean up, Map<String, Object> details) {}

    private final Map<String, Recent<OutboxStats>> outboxes = new TreeMap<>();

    OutboxProbe(List<Outbox> all) {
        all.forEach(outbox -> outboxes.put(outbox.name(), new Recent<>(outbox.admin()::stats)));
    }

    Result check() {
        Map<String, Object> details = new LinkedHashMap<>();
        boolean up = true;
        for (Map.Entry<String, Recent<OutboxStats>> outbox : outboxes.entrySet()) {
            try {
                details.put(outbox.getKey(), detailsOf(outbox.getValue().get()));
            } catch (DuetimeException e) {
                up = false;
                details.put(outbox.getKey(), Map.of("error", String.valueOf(e.getMessage())));
            }
        }
        return new Result(up, details);
    }

    private static Map<String, Object> detailsOf(OutboxStats stats) {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("waiting", stats.waiting());
        details.put("oldestAgeSeconds", stats.oldestAge().toSeconds());
        details.put("setAside", stats.setAside());
        stats.obstacle().ifPresent(reason -> details.put("obstacle", reason));
        return details;
    }
}
