package io.duetime.dashboard.internal.api;

/** What an action did. */
record Outcome(Enum<?> outcome) {}
