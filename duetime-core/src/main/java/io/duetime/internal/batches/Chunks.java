package io.duetime.internal.batches;

import io.duetime.internal.store.records.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Cuts one call's members into chunks, and refuses too many. Where it cuts depends only on the members' payloads and on
 * which of them have ids, so a repeated submit gets the same chunks, and can be compared with the first by them.
 */
final class Chunks {
    private static final long MAX_MEMBERS = 10_000_000;
    private static final int CHUNK_MEMBERS = 1000;
    private static final int CHUNK_PAYLOAD_BYTES = 4 << 20;

    private final Consumer<List<Source.Candidate>> action;
    private List<Source.Candidate> chunk = new ArrayList<>();
    private long bytes;
    private long count;
    private boolean allHadIds = true;

    private Chunks(Consumer<List<Source.Candidate>> action) {
        this.action = action;
    }

    /** Calls the action at least once. The last chunk may be empty. */
    static void forEach(List<Source<?>> sources, Consumer<List<Source.Candidate>> action) {
        Chunks chunks = new Chunks(action);
        sources.forEach(source -> source.forEach(chunks::add));
        chunks.cut();
    }

    static void refuseIfTooMany(long members) {
        if (members > MAX_MEMBERS) {
            throw new IllegalArgumentException(
                    "One call may add " + MAX_MEMBERS + " members to a batch, but this one has more");
        }
    }

    private void add(Source.Candidate candidate) {
        refuseIfTooMany(++count);
        if (allHadIds && !candidate.hasId()) {
            // A repeat may leave out members with ids, which must not move the chunks of those that follow them.
            allHadIds = false;
            if (!chunk.isEmpty()) {
                cut();
            }
        }
        chunk.add(candidate);
        bytes += Body.payloadLength(candidate.task().body());
        if (chunk.size() == CHUNK_MEMBERS || bytes >= CHUNK_PAYLOAD_BYTES) {
            cut();
        }
    }

    private void cut() {
        List<Source.Candidate> full = chunk;
        chunk = new ArrayList<>();
        bytes = 0;
        action.accept(full);
    }
}
