package io.duetime.internal.store;

import io.duetime.StoreException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One caller's items for one partition, which may take several script calls. */
final class Write {
    final Script script;
    final List<Item> items;
    final byte[] verdicts;
    final CompletableFuture<byte[]> result = new CompletableFuture<>();
    long deadline;
    int answered;
    int inFlight;

    Write(Script script, List<Item> items, long deadline) {
        this.script = script;
        this.items = items;
        this.verdicts = new byte[items.size()];
        this.deadline = deadline;
    }

    boolean isAnswered() {
        return answered == items.size();
    }

    void fail(Throwable failure) {
        result.completeExceptionally(answered == 0 ? failure : partial(failure));
    }

    static StoreException partial(Throwable failure) {
        return new StoreException(
                "Only a part of the batch is known to be stored, so its outcome is unknown. The rest failed: "
                        + failure.getMessage(),
                true,
                failure);
    }
}
