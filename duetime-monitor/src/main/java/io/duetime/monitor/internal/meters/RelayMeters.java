package io.duetime.monitor.internal.meters;

import io.duetime.RelayStats;
import io.duetime.TypeStats;
import io.duetime.monitor.internal.sample.TypeSample;

/** The meters of follow-ups and schedules' final steps on their way to other partitions. */
final class RelayMeters {
    private RelayMeters() {}

    static void register(TypeMeters meters) {
        // Any type can be a follow-up's target, and a rate cannot see the first step of a counter that was absent.
        meters.counter(
                "duetime.follow.up.clashes",
                "Follow-ups of the type that were dropped, as another task had their id",
                TypeStats::followUpClashes);
        meters.once(sample -> sample.stats().relay().isPresent(), () -> {
            meters.gauge(
                    "duetime.relay.waiting",
                    "Messages that the type's tasks have left for other partitions",
                    sample -> sample.stats().relay().map(RelayStats::waiting).orElse(0L));
            meters.age("duetime.relay.age", "How long the oldest of them has waited", TypeSample::oldestRelayAge);
        });
    }
}
