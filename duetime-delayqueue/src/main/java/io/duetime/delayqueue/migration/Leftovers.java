package io.duetime.delayqueue.migration;

import io.duetime.delayqueue.internal.Refusal;
import io.duetime.delayqueue.message.LeftoverReason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The messages of one queue that cannot be moved: all are counted, and the first 1,000 are listed. */
public final class Leftovers {
    private static final int MAX_LISTED = 1000;

    private final Map<LeftoverReason, Long> counts = new EnumMap<>(LeftoverReason.class);
    private final List<Leftover> listed = new ArrayList<>();

    Leftovers() {}

    void add(Refusal refusal, @Nullable Instant dueAt, byte[] stored) {
        counts.merge(refusal.reason(), 1L, Long::sum);
        if (listed.size() < MAX_LISTED) {
            listed.add(new Leftover(refusal.reason(), refusal.detail(), dueAt, stored));
        }
    }

    public long count() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    public long count(LeftoverReason reason) {
        return counts.getOrDefault(reason, 0L);
    }

    public List<Leftover> listed() {
        return List.copyOf(listed);
    }

    @Override
    public String toString() {
        return counts.toString();
    }
}
