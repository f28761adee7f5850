package io.duetime.internal.outbox;

/**
 * A committed row, as it was read from the outbox's table.
 *
 * @param calledAt when the application made its call, in microseconds by the database's clock
 * @param ageMicros how long before that read the application made its call
 * @param isRetried whether an operator has sent it on again after it was set aside
 */
public record Row(long id, String type, long route, long calledAt, long ageMicros, boolean isRetried, byte[] content) {}
