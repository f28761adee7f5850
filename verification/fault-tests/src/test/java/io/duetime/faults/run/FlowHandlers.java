package io.duetime.faults.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.BulkTask;
import io.duetime.HandlerOptions;
import io.duetime.RetryPolicy;
import io.duetime.RunListener;
import io.duetime.RunOutcome;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskSignal;
import io.duetime.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A worker's handlers for the flows, which journal each run. */
final class FlowHandlers implements RunListener {
    private static final Duration RETRY_DELAY = Duration.ofMillis(200);

    private final Client client;

    FlowHandlers(Client client) throws IOException {
        this.client = client;
        Journal.warmUp(new FlowEvent.Begin("", new FlowEvent.TaskKey(FlowType.MEMBER, ""), Piece.plain("", ""), 0));
    }

    void addTo(Worker.Builder worker) {
        // More attempts than any fault can spend: addToBatch and followWith throw while a master is away.
        HandlerOptions options = HandlerOptions.defaults()
                .concurrency(8)
                .lease(client.lease())
                .retry(RetryPolicy.delays(
                        Collections.nCopies(40, RETRY_DELAY.multipliedBy(2)).toArray(Duration[]::new)));
        for (FlowType flow : FlowType.values()) {
            if (flow == FlowType.BULK_MEMBER) {
                worker.handleBulk(flow.type(), FlowType.BULK_SIZE, options.concurrency(2), this::handleBulk);
            } else {
                worker.handle(flow.type(), options, this::handle);
            }
        }
    }

    @Override
    public void onEnd(TaskContext context, RunOutcome outcome, Duration runTime) {
        if (FlowType.named(context.type()).isPresent()) {
            client.journal().add(new FlowEvent.Outcome(nameOf(context), outcome));
        }
    }

    private void handleBulk(List<BulkTask<Piece>> tasks) throws InterruptedException {
        client.journal()
                .add(new FlowEvent.Bulk(
                        tasks.stream().map(task -> task.context().id()).toList()));
        for (BulkTask<Piece> task : tasks) {
            try {
                handle(task.payload(), task.context());
            } catch (RuntimeException e) {
                task.fail(e);
            }
        }
    }

    private void handle(Piece piece, TaskContext context) throws InterruptedException {
        String run = nameOf(context);
        FlowEvent.TaskKey task =
                new FlowEvent.TaskKey(FlowType.named(context.type()).orElseThrow(), context.id());
        client.journal().add(new FlowEvent.Begin(run, task, placed(piece, task.type(), context), Micros.now()));
        context.result(run.getBytes(UTF_8));
        if (piece.act().follows()) {
            context.followWith(FlowType.FOLLOW_UP.type(), Task.of(Piece.plain(run, "follow-up")));
        } else if (piece.act() == Piece.Act.ADD_MEMBER) {
            Piece added = new Piece(piece.parent(), piece.name() + "+", 50, Piece.Act.FOLLOW);
            context.addToBatch(FlowType.BULK_MEMBER.type(), List.of(Task.of(added)));
        }
        TimeUnit.MILLISECONDS.sleep(piece.workMillis());

        boolean dies = piece.act() == Piece.Act.FOLLOW_AND_DIE;
        boolean failsOnce = piece.act() == Piece.Act.FOLLOW_AND_FAIL_ONCE && context.attempt() == 1;
        client.journal().add(new FlowEvent.Finish(run, dies || failsOnce, Micros.now()));
        if (dies) {
            throw TaskSignal.giveUp("as planned");
        } else if (failsOnce) {
            throw TaskSignal.retryAfter(RETRY_DELAY);
        }
    }

    /** All occurrences of a schedule have one payload, so only the context says which occurrence and shard this is. */
    private static Piece placed(Piece piece, FlowType type, TaskContext context) {
        if (type == FlowType.FOLLOW_UP || !piece.parent().contains(FlowProducer.SCHEDULE)) {
            return piece;
        }
        String name = type == FlowType.SHARD ? String.valueOf(context.shard().index()) : piece.name();
        return new Piece(Job.occurrenceId(piece.parent(), context.dueAt()), name, piece.workMillis(), piece.act());
    }

    private String nameOf(TaskContext context) {
        return String.join("/", client.name(), context.type(), context.id(), String.valueOf(context.fencingToken()));
    }
}
