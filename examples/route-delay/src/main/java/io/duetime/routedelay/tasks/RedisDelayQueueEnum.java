package io.duetime.routedelay.tasks;

import io.duetime.delayqueue.QueueName;

/** The application's delayed queues. */
public enum RedisDelayQueueEnum implements QueueName {
    CAUSE_DIVISION("cause-division");

    private final String queueName;

    RedisDelayQueueEnum(String queueName) {
        this.queueName = queueName;
    }

    @Override
    public String getQueueName() {
        return queueName;
    }
}
