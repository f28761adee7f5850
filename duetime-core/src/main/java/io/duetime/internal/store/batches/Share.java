package io.duetime.internal.store.batches;

import io.duetime.internal.store.transport.Reply;

/**
 * One partition's part of a batch, as {@code shares.lua} describes it.
 *
 * @param then the letter for the state of that step, or empty if it was not started here
 */
public record Share(Address address, MemberCounts counts, String then, String orElse) {
    static Share read(StoredBatch batch, Address address, Reply reply) {
        MemberCounts lastKnown = batch.shares().getOrDefault(address, MemberCounts.NONE);
        return reply.isEmpty()
                ? new Share(address, MemberCounts.NONE.withLostAsCancelled(lastKnown), "", "")
                : new Share(
                        address,
                        MemberCounts.read(reply, 0).withLostAsCancelled(lastKnown),
                        reply.text(4),
                        reply.text(5));
    }

    public String stateOf(StepKind kind) {
        return kind == StepKind.THEN ? then : orElse;
    }
}
