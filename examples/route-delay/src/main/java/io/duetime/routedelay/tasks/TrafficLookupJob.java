package io.duetime.routedelay.tasks;

import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskType;
import io.duetime.routedelay.analysis.Ledger;
import io.duetime.routedelay.analysis.TrafficSource;
import io.duetime.spring.TaskHandler;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Asks the traffic source about a finished trip. As a type of its own, it has a rate limit across all workers. Each route
 * is a fair group, so when look-ups queue up, a busy route does not hold up the results of the others.
 */
@Component
public class TrafficLookupJob {
    public static final String NAME = "traffic-lookup";

    static final TaskType<TripCheck> TYPE = TaskType.of(NAME, TripCheck.class);

    private final Analyst analyst;
    private final TrafficSource traffic;

    TrafficLookupJob(Analyst analyst, TrafficSource traffic) {
        this.analyst = analyst;
        this.traffic = traffic;
    }

    @TaskHandler(NAME)
    public void lookUp(TripCheck check, TaskContext context) {
        Ledger ledger = analyst.ledger(check.trip(), check.time());
        long loss = traffic.lookUp(List.of(ledger.drive())).get(0);
        TripCheck answered = new TripCheck(check.trip(), check.time(), loss);
        context.addToBatch(
                CauseDivisionScheduleJob.TYPE, List.of(Task.of(answered).id(context.id())));
    }
}
