package io.duetime.internal.batches;

import io.duetime.BatchResult;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.batches.BatchStore;
import io.duetime.internal.store.batches.Member;
import io.duetime.internal.store.records.BatchTag;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Unique;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of {@code submit}: opens the batch, writes its members, seals it, and reviews it in case it is done. */
final class Submission {
    private final String id;
    private final BatchStore.Terms terms;
    private final BatchStore batches;
    private final Reviewer reviewer;
    private final MemberWriter writer;
    private @Nullable BatchTag opened;
    private boolean isAgendaNeglected;
    private long withoutIds;
    private int fingerprints;

    Submission(Store store, String id, BatchStore.Terms terms) {
        this.id = id;
        this.terms = terms;
        this.batches = new BatchStore(store.redis());
        this.reviewer = new Reviewer(store);
        this.writer = new MemberWriter(store, true);
    }

    BatchResult submit(List<Source<?>> members) {
        try {
            Chunks.forEach(members, this::write);
            writer.await();
        } catch (MemberWriter.AlreadySealed e) {
            return writer.result(id, true);
        } finally {
            writer.settle();
        }
        long key = open().key();
        MemberWriter.requireDone(writer.await(batches.seal(key, fingerprints, writer.newMembers())), id);
        reviewer.reviewNow(key);
        if (isAgendaNeglected) {
            // No worker runs a type that is in a batch, so submitters must remove old batches, or they would pile up.
            reviewer.reviewDueNow();
        }
        return writer.result(id, false);
    }

    private void write(List<Source.Candidate> chunk) {
        BatchTag batch = open();
        String prefix = HexFormat.of().toHexDigits(batch.key()) + "-";
        List<Member> members = new ArrayList<>(chunk.size());
        byte[] hash = Bytes.EMPTY;
        for (Source.Candidate candidate : chunk) {
            members.add(candidate.hasId() ? candidate.withOwnId() : candidate.withId(prefix + withoutIds++));
            hash = candidate.hasId() ? hash : Hashes.chain(hash, candidate.identity());
        }
        writer.write(
                batch,
                members,
                hash.length == 0 ? null : new BatchStore.Fingerprint(fingerprints++, Arrays.copyOf(hash, Long.BYTES)));
    }

    /** Called when the first chunk is full, so that a bad member among those leaves nothing behind. */
    private BatchTag open() {
        if (opened == null) {
            BatchStore.Opened found = Futures.await(batches.open(id, Unique.number(), terms));
            if (found.batch().isSealed()) {
                throw new MemberWriter.AlreadySealed();
            }
            isAgendaNeglected = found.isAgendaNeglected();
            opened = new BatchTag(found.batch().key(), true, id);
        }
        return opened;
    }
}
