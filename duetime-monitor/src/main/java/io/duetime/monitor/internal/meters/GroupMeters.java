package io.duetime.monitor.internal.meters;

import io.duetime.GroupStats;
import io.duetime.monitor.internal.sample.TypeSample;
import java.util.function.ToLongFunction;

/** The meters of a type that has groups. None is tagged by group, since a type may have millions. */
final class GroupMeters {
    private GroupMeters() {}

    static void register(TypeMeters meters) {
        meters.once(sample -> sample.stats().groups().isPresent(), () -> {
            meters.gauge("duetime.groups", "Groups that are in use", count(GroupStats::groups));
            meters.gauge("duetime.groups.paused", "Groups that someone has paused", count(GroupStats::paused));
            meters.gauge(
                    "duetime.groups.paused.by.death",
                    "Ordered groups that the death of a task has paused",
                    count(GroupStats::pausedByDeath));
        });
    }

    private static ToLongFunction<TypeSample> count(ToLongFunction<GroupStats> figure) {
        return sample -> sample.stats().groups().map(figure::applyAsLong).orElse(0L);
    }
}
