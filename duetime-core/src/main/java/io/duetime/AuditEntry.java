package io.duetime;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/** One entry of the {@link AuditLog}. */
public interface AuditEntry {
    /** Returns its place in the log. The first entry that a namespace ever got has number 1. */
    long number();

    Instant time();

    String actor();

    String action();

    Map<String, String> details();

    List<String> ids();
}
