package io.duetime.spring;

import io.duetime.StoreException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The writes that wait for one transaction, in the order of their calls. */
final class DeferredWrites implements TransactionSynchronization {
    private static final Logger log = LoggerFactory.getLogger(AfterCommit.class);
    private static final int WRITES_SHOWN = 20;

    private final List<Write> writes = new ArrayList<>();
    private final IdentityHashMap<Object, Integer> countAtSavepoint = new IdentityHashMap<>();

    private record Write(String type, String description, Runnable action) {}

    static DeferredWrites ofCurrentTransaction() {
        for (TransactionSynchronization registered : TransactionSynchronizationManager.getSynchronizations()) {
            if (registered instanceof DeferredWrites own) {
                return own;
            }
        }
        DeferredWrites created = new DeferredWrites();
        TransactionSynchronizationManager.registerSynchronization(created);
        return created;
    }

    void add(String type, String description, Runnable action) {
        writes.add(new Write(type, description, action));
    }

    @Override
    public void savepoint(Object savepoint) {
        countAtSavepoint.put(savepoint, writes.size());
    }

    /** An unknown savepoint is older than the first write. */
    @Override
    public void savepointRollback(Object savepoint) {
        int kept = Math.min(countAtSavepoint.getOrDefault(savepoint, 0), writes.size());
        writes.subList(kept, writes.size()).clear();
    }

    /** Spring skips the callbacks after one that throws, so the writes get the last place among them. */
    @Override
    public void beforeCompletion() {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                writeAll();
            }
        });
    }

    private void writeAll() {
        List<Write> due = List.copyOf(writes);
        writes.clear();
        List<Write> failed = new ArrayList<>();
        Set<String> unreachableTypes = new HashSet<>();
        RuntimeException first = null;
        for (Write write : due) {
            // Each further try would hold the caller, and its database connection, for another call time-out.
            if (unreachableTypes.contains(write.type())) {
                failed.add(write);
                continue;
            }
            try {
                write.action().run();
            } catch (RuntimeException e) {
                failed.add(write);
                first = first == null ? e : first;
                if (e instanceof StoreException) {
                    unreachableTypes.add(write.type());
                }
            }
        }
        if (first != null) {
            throw new AfterCommitException(
                    "The transaction has committed, but Duetime then failed to " + describe(failed) + ": "
                            + first.getMessage(),
                    first);
        }
    }

    /** Writes are left if another callback threw before their turn, or deferred them too late to get one. */
    @Override
    public void afterCompletion(int status) {
        if (status == STATUS_COMMITTED) {
            writeAll(); // Spring logs what this throws.
        } else if (status == STATUS_UNKNOWN && !writes.isEmpty()) {
            log.error("The transaction's outcome is unknown, so Duetime did not {}", describe(writes));
        }
    }

    private static String describe(List<Write> writes) {
        String shown = writes.stream()
                .limit(WRITES_SHOWN)
                .map(write -> write.description() + " of type " + write.type())
                .collect(Collectors.joining("; "));
        return writes.size() > WRITES_SHOWN ? shown + " and " + (writes.size() - WRITES_SHOWN) + " more" : shown;
    }
}
