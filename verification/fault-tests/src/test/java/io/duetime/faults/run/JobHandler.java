package io.duetime.faults.run;

import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.RetryPolicy;
import io.duetime.RunListener;
import io.duetime.RunOutcome;
import io.duetime.TaskContext;
import io.duetime.TaskSignal;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Runs jobs, and journals each run. It also works on release 0.1.0, so it must not load {@link JobType}. */
final class JobHandler implements Handler<Job>, RunListener {
    /** This property has the slots for each type. */
    static final String SLOTS = "run.slots";

    private static final Duration RETRY_DELAY = Duration.ofMillis(200);

    private final Client client;

    JobHandler(Client client) throws IOException {
        this.client = client;
        Event.RunKey run = new Event.RunKey("", "", 0);
        Journal.warmUp(new Event.Start(run, 0, 0, 0, 0));
        Journal.warmUp(new Event.Settle(run, RunOutcome.COMPLETED, 0));
    }

    HandlerOptions options() {
        return HandlerOptions.defaults()
                .concurrency(Integer.getInteger(SLOTS))
                .retry(RetryPolicy.delays(RETRY_DELAY))
                .lease(client.lease());
    }

    @Override
    public void handle(Job job, TaskContext context) throws InterruptedException {
        Event.RunKey run = keyOf(context);
        long claimedAt = Micros.of(context.startedAt());
        client.journal().add(new Event.Start(run, job.version(), context.attempt(), claimedAt, Micros.now()));
        try {
            TimeUnit.MILLISECONDS.sleep(job.workMillis());
        } catch (InterruptedException e) {
            client.journal().add(new Event.Interrupt(run, Micros.now()));
            throw e;
        }
        boolean fails = job.failsOnce() && context.attempt() == 1;
        client.journal().add(new Event.Return(run, fails, Micros.now()));
        if (fails) {
            throw TaskSignal.retryAfter(RETRY_DELAY);
        }
    }

    @Override
    public void onEnd(TaskContext context, RunOutcome outcome, Duration runTime) {
        if (context.type().endsWith(JobType.SUFFIX)) {
            client.journal().add(new Event.Settle(keyOf(context), outcome, Micros.now()));
        }
    }

    private Event.RunKey keyOf(TaskContext context) {
        String id = context.scheduleName()
                .map(schedule -> Job.occurrenceId(schedule, context.dueAt()))
                .orElse(context.id());
        return new Event.RunKey(client.name(), id, context.fencingToken());
    }
}
