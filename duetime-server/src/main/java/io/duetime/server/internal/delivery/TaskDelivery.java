package io.duetime.server.internal.delivery;

import io.duetime.DuetimeException;
import io.duetime.Handler;
import io.duetime.TaskContext;
import io.duetime.TaskQueue;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a task by posting its payload. */
final class TaskDelivery implements Handler<byte[]> {
    private static final Logger LOG = LoggerFactory.getLogger(TaskDelivery.class);

    private final Endpoint endpoint;
    private final TaskQueue<byte[]> queue;

    TaskDelivery(Endpoint endpoint, TaskQueue<byte[]> queue) {
        this.endpoint = endpoint;
        this.queue = queue;
    }

    @Override
    public void handle(byte[] payload, TaskContext task) throws DeliveryException {
        Reply reply = endpoint.post(
                task.idempotencyKey(), task.attempt(), TaskHeaders.of(task), payload, wait -> pauseGroup(task, wait));
        if (!reply.isWhole()) {
            // The start of a reply would pass for the result, though it is not.
            task.log("HTTP {}, with a body that was too long or too slow to be kept as the result", reply.status());
        } else if (reply.body().length > 0) {
            task.result(reply.body());
        }
    }

    /** The rest of the group goes to the same place, so it would only be turned away too. */
    private void pauseGroup(TaskContext task, Duration wait) {
        try {
            task.group().ifPresent(group -> queue.group(group).pauseAtLeast(wait));
        } catch (DuetimeException e) {
            // The task must still get the receiver's reply as its error, and wait as it was asked to.
            LOG.warn("Could not pause the group of {}", task, e);
        }
    }
}
