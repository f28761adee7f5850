package io.duetime.internal.store;

/** A task that a turn has leased to its worker. */
public record Claim(String id, State state, byte[] body, byte[] steps) {}
