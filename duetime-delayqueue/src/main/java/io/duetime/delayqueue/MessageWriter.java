package io.duetime.delayqueue;

/**
 * Turns what {@link RedisDelayQueueProducer#addDelayQueue} is given into a message. Define a bean such as
 * {@code JSON::toJSONString} if your classes rely on another library's annotations. Must be thread-safe.
 */
@FunctionalInterface
public interface MessageWriter {
    String write(Object value);
}
