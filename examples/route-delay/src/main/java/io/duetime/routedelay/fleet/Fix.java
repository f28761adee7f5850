package io.duetime.routedelay.fleet;

/** Where a vehicle said it was. */
public record Fix(long time, Place place) {}
