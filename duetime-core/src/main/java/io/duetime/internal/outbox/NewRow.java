package io.duetime.internal.outbox;

/**
 * A checked change, as the outbox's table takes it.
 *
 * @param route is the same for all rows that must keep their order: those of one id, or of one ordered group
 * @param taskId as the user knows it
 */
public record NewRow(String type, long route, String taskId, byte[] content) {}
