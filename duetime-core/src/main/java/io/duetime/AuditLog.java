package io.duetime;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A namespace's record of what operators did. The dashboard writes to it, and so may your own tools. It keeps the latest
 * 50,000 entries, within 16 MiB. Thread-safe.
 */
public interface AuditLog {
    /**
     * Adds an entry of up to 1 MiB, with Redis's time. A full Redis refuses it.
     *
     * @param ids the ids or names that the action concerned
     */
    CompletableFuture<Void> addAsync(String actor, String action, Map<String, String> details, List<String> ids);

    /**
     * Lists up to 1,000 entries, latest first.
     *
     * @param cursor null for the first page, or the {@link AuditEntry#number} that the entries must be below
     */
    Page<AuditEntry> list(@Nullable String cursor, int limit);
}
