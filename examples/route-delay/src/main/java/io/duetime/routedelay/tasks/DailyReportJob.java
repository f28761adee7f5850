package io.duetime.routedelay.tasks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.duetime.BatchCounts;
import io.duetime.BatchInfo;
import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.routedelay.fleet.Fleet;
import io.duetime.routedelay.fleet.Trip;
import io.duetime.spring.TaskHandler;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** The trips of a service day are a batch, and the day's report is its final step. */
@Component
public class DailyReportJob {
    public static final String NAME = "daily-report";

    private static final TaskType<String> TYPE = TaskType.of(NAME, String.class);

    private final Duetime duetime;
    private final SortedMap<String, List<Trip>> tripsByDay;
    private final ReplayClock clock;
    private final Results results;

    DailyReportJob(Duetime duetime, Fleet fleet, ReplayClock clock, Results results) {
        this.duetime = duetime;
        this.tripsByDay = new TreeMap<>(
                fleet.trips().stream().collect(groupingBy(trip -> trip.id().serviceDay())));
        this.clock = clock;
        this.results = results;
    }

    public Set<String> days() {
        return tripsByDay.keySet();
    }

    /** If a task dies, the report still comes, and lacks that trip. */
    public void submit(String day) {
        duetime.batch(batchId(day))
                .add(TripCheckJob.TYPE, tripsOf(day).stream().map(this::firstCheck))
                .then(TYPE, Task.of(day))
                .orElse(TYPE, Task.of(day))
                .submit();
    }

    @TaskHandler(NAME)
    public void report(String day) {
        Set<String> trips = tripsOf(day).stream().map(trip -> trip.id().key()).collect(toSet());
        results.putReport(day, results.of(trips));
    }

    /** Tells whether the day's batch and its final step have both ended. */
    public boolean isOver(String day) {
        BatchInfo batch = batch(day);
        return batch.state().hasEnded() && batch.waitsForTypes().isEmpty();
    }

    /** Each trip ends with one division. */
    public long tripsDone(String day) {
        BatchCounts divisions = batch(day).byType().get(CauseDivisionScheduleJob.TYPE.name());
        return divisions == null ? 0 : divisions.completed();
    }

    private Task<TripCheck> firstCheck(Trip trip) {
        long arrival = trip.plan().arrival();
        return Task.of(new TripCheck(trip.id(), arrival, null))
                .id(trip.id().key())
                .after(Duration.ofMillis(clock.millisUntil(arrival)));
    }

    private List<Trip> tripsOf(String day) {
        return Objects.requireNonNull(tripsByDay.get(day), day);
    }

    private BatchInfo batch(String day) {
        return duetime.batches().find(batchId(day)).orElseThrow();
    }

    private static String batchId(String day) {
        return "trips-" + day;
    }
}
