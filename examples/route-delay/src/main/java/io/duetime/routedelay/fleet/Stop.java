package io.duetime.routedelay.fleet;

/** A planned stop, due this many seconds into the service day. */
public record Stop(String id, Place place, long due) {}
