package io.duetime.internal.recurring;

import io.duetime.Schedules.PutOutcome;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.schedules.NewSchedule;
import io.duetime.internal.store.schedules.ScheduleStore;
import io.duetime.internal.support.Futures;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts schedules. Those on a calendar are stored without a next time, and get one in a second step. */
public final class SchedulePuts {
    private static final Logger log = LoggerFactory.getLogger(SchedulePuts.class);

    private SchedulePuts() {}

    /** Returns what a type must be able to hold for these schedules. */
    public static Needs needsOf(Needs own, List<NewSchedule> schedules) {
        Needs all = own;
        for (NewSchedule schedule : schedules) {
            all = all.and(schedule.features());
            all = schedule.calendar().isPresent() ? all.and(Feature.CALENDARS) : all;
        }
        return all;
    }

    /** Takes the arguments of {@link ScheduleStore#put}. */
    public static CompletableFuture<List<PutOutcome>> put(
            TypeStore type, Needs needs, List<NewSchedule> schedules, long declaredSince, Duration declaredFor) {
        return new ScheduleStore(type, needsOf(needs, schedules))
                .put(schedules, declaredSince, declaredFor)
                .thenCompose(outcomes -> {
                    List<NewSchedule> changed = IntStream.range(0, schedules.size())
                            .filter(at -> outcomes.get(at) != PutOutcome.UNCHANGED)
                            .mapToObj(schedules::get)
                            .filter(schedule -> schedule.calendar().isPresent())
                            .toList();
                    return changed.isEmpty()
                            ? CompletableFuture.completedFuture(outcomes)
                            : plan(type, needs, changed).thenApply(done -> outcomes);
                });
    }

    private static CompletableFuture<?> plan(TypeStore type, Needs needs, List<NewSchedule> schedules) {
        return type.existing(needs, partitions -> {
                    Map<Partition, Set<String>> calendars = new HashMap<>();
                    schedules.forEach(schedule -> calendars
                            .computeIfAbsent(
                                    ScheduleStore.partitionOf(partitions, schedule.name()), unused -> new TreeSet<>())
                            .add(schedule.calendar().orElseThrow()));
                    return CompletableFuture.allOf(calendars.entrySet().stream()
                            .map(own -> Replanner.update(own.getKey(), List.copyOf(own.getValue())))
                            .toArray(CompletableFuture<?>[]::new));
                })
                .exceptionally(failure -> {
                    log.warn(
                            "Schedules of type {} are stored, but wait for a worker to fetch their calendar: {}",
                            Checks.quote(type.name()),
                            Futures.unwrap(failure).getMessage());
                    return null;
                });
    }
}
