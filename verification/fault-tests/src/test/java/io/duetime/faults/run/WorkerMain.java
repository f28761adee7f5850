package io.duetime.faults.run;

import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.RetryPolicy;
import io.duetime.RunListener;
import io.duetime.RunOutcome;
import io.duetime.TaskContext;
import io.duetime.TaskSignal;
import io.duetime.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A worker JVM, which journals each run. It starts at the command {@link Client#GO}. */
final class WorkerMain implements Handler<Job>, RunListener {
    static final String WORKING = "is working";
    static final String BEGIN_SUBMIT = "begin to submit ";
    static final String SUBMIT_STANDS = "the submit stands";

    private static final HandlerOptions OPTIONS =
            HandlerOptions.defaults().concurrency(32).retry(RetryPolicy.delays(Duration.ofMillis(200)));

    private final Client client;

    private WorkerMain(Client client) {
        this.client = client;
    }

    public static void main(String[] arguments) throws IOException {
        Journal.warmUp();
        try (Client client = Client.of(arguments)) {
            WorkerMain worker = new WorkerMain(client);
            FlowHandlers flows = new FlowHandlers(client);
            try (Duetime duetime =
                    client.duetime().listener(worker).listener(flows).build()) {
                Worker.Builder builder = duetime.worker().name(client.name()).shutdownGrace(Duration.ofMillis(100));
                for (JobType type : JobType.values()) {
                    builder.handle(type.type(), type.withLimits(OPTIONS.lease(client.lease())), worker);
                }
                flows.addTo(builder);
                Client.commands().forEach(command -> {
                    if (command.equals(Client.GO)) {
                        builder.start();
                        System.out.println(WORKING);
                    } else {
                        submitAllButTheLast(
                                new FlowProducer(duetime, client.journal()), command.substring(BEGIN_SUBMIT.length()));
                    }
                });
            }
        }
    }

    /** Never returns: the process is about to be killed. */
    private static void submitAllButTheLast(FlowProducer producer, String batchId) {
        producer.submit(new BatchDraft(batchId, BatchDraft.LARGE), () -> {
            System.out.println(SUBMIT_STANDS);
            new CompletableFuture<Void>().join();
        });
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
            throw TaskSignal.retryAfter(OPTIONS.retry().delayAfter(1));
        }
    }

    @Override
    public void onEnd(TaskContext context, RunOutcome outcome, Duration runTime) {
        if (FlowType.named(context.type()).isEmpty()) {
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
