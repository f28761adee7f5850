package io.duetime.dashboard.internal.api;

import io.duetime.BatchInfo;
import io.duetime.FinalStep;
import io.duetime.dashboard.internal.auth.Caller;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Status;
import java.util.List;
import java.util.stream.Stream;

/** Which batches a client may use: those whose members and final steps are all of its own types. */
final class BatchScope {
    private BatchScope() {}

    /** A batch with no member and no final step belongs to no client, so their lists leave it out. */
    static boolean isListedFor(Caller caller, BatchInfo batch) {
        List<String> types = typesOf(batch);
        return !caller.isClient() || (!types.isEmpty() && types.stream().allMatch(caller::mayUse));
    }

    static BatchInfo check(Caller caller, BatchInfo batch) {
        if (!typesOf(batch).stream().allMatch(caller::mayUse)) {
            throw new Problem(
                    Status.FORBIDDEN, "the batch " + Json.quote(batch.id()) + " has types that are not this client's");
        }
        return batch;
    }

    private static List<String> typesOf(BatchInfo batch) {
        Stream<String> ofSteps =
                Stream.concat(batch.then().stream(), batch.orElse().stream()).map(FinalStep::type);
        return Stream.concat(batch.byType().keySet().stream(), ofSteps).toList();
    }
}
