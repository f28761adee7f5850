package io.duetime.internal.store;

/** A checked task with its encoded {@link Body}. */
public record NewTask(String id, boolean replacing, DueTime due, byte[] body) {}
