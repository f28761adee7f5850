package io.duetime.monitor.internal.rules;

import io.duetime.RelayStats;
import io.duetime.monitor.internal.sample.TypeSample;
import java.time.Duration;

/**
 * What the type's tasks have left for other partitions, such as their follow-ups, is not getting there. Neither a pause
 * nor a backlog holds the relay up, so neither excuses it here.
 */
record LateRelay(Duration lateAfter) implements TypeRule {
    @Override
    public String kind() {
        return "LATE_RELAY";
    }

    @Override
    public Finding check(TypeSample sample, LastAlert last) {
        Duration age = sample.oldestRelayAge();
        return Finding.of(
                age.compareTo(lateAfter) > 0,
                "follow-ups or final steps that have not reached their partition: "
                        + sample.stats().relay().map(RelayStats::waiting).orElse(0L) + ", the oldest for "
                        + age.toSeconds() + " s; live workers: "
                        + sample.workers().size(),
                "follow-ups and final steps arrive in time");
    }
}
