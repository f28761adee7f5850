package io.duetime.delayqueue;

/** Names a queue. Meant to be implemented, usually by the application's own {@code RedisDelayQueueEnum}. */
public interface QueueName {
    String getQueueName();
}
