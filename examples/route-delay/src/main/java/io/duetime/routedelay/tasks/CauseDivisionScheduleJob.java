package io.duetime.routedelay.tasks;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.duetime.TaskType;
import io.duetime.delayqueue.QueueName;
import io.duetime.delayqueue.RedisDelayedQueueListener;
import java.io.IOException;
import org.springframework.stereotype.Component;

/**
 * Divides an ended trip's delay among its causes. It is a listener as in RDelayedQueue's days, which gets a message and
 * no context. Its queue is a type like any other, so its messages can be members of a batch.
 */
@Component
public class CauseDivisionScheduleJob implements RedisDelayedQueueListener {
    static final TaskType<TripCheck> TYPE =
            TaskType.of(RedisDelayQueueEnum.CAUSE_DIVISION.getQueueName(), TripCheck.class);

    private final Analyst analyst;
    private final Results results;
    private final ObjectMapper json = new ObjectMapper();

    CauseDivisionScheduleJob(Analyst analyst, Results results) {
        this.analyst = analyst;
        this.results = results;
    }

    @Override
    public QueueName getRedisDelayQueueEnum() {
        return RedisDelayQueueEnum.CAUSE_DIVISION;
    }

    @Override
    public void invoke(String msg) throws IOException {
        TripCheck check = json.readValue(msg, TripCheck.class);
        if (check.trafficLoss() == null) {
            results.putUnanalysable(check.trip());
        } else {
            results.putFinished(analyst.ledger(check.trip(), check.time()).divide(check.trafficLoss()));
        }
    }
}
