package io.duetime.routedelay.tasks;

import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.routedelay.analysis.Ledger;
import io.duetime.routedelay.fleet.TripId;
import io.duetime.spring.TaskHandler;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Due at a trip's planned arrival. It snoozes while the vehicle is under way, and so stays one unfinished member of its
 * day's batch. Then it adds the trip's next task to that batch.
 */
@Component
public class TripCheckJob {
    public static final String NAME = "trip-check";
    public static final long RECHECK_SECONDS = 120;

    static final TaskType<TripCheck> TYPE = TaskType.of(NAME, TripCheck.class);

    private final Analyst analyst;
    private final ReplayClock clock;

    TripCheckJob(Analyst analyst, ReplayClock clock) {
        this.analyst = analyst;
        this.clock = clock;
    }

    @TaskHandler(NAME)
    public void check(TripCheck first, TaskContext context) {
        TripId trip = first.trip();
        // Each run goes through the same times from the first, so one that is late or repeated finds the same end.
        long time = first.time();
        Ledger ledger = analyst.ledger(trip, time);
        while (ledger.isUnderWay(time)) {
            time += RECHECK_SECONDS;
            long millisAhead = clock.millisUntil(time);
            if (millisAhead > 0) {
                throw TaskSignal.snooze(Duration.ofMillis(millisAhead));
            }
            ledger = analyst.ledger(trip, time);
        }
        // A batch takes each id once, so a repeated run adds no second task.
        Task<TripCheck> ended = Task.of(new TripCheck(trip, time, null)).id(trip.key());
        if (ledger.isAnalysable()) {
            context.addToBatch(TrafficLookupJob.TYPE, List.of(ended.group(trip.routeId())));
        } else {
            context.addToBatch(CauseDivisionScheduleJob.TYPE, List.of(ended));
        }
    }
}
