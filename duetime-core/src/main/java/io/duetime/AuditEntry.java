package io.duetime;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/** One entry of the {@link AuditLog}. */
public interface AuditEntry {
    /** Returns its place in the log. The first entry that a namespace ever got has number 1. */
    long number();

    /** Returns when it was added, by Redis's clock. */
    Instant at();

    String actor();

    String action();

    Map<String, String> details();

    List<String> ids();
}
