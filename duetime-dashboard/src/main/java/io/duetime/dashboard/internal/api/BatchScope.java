package io.duetime.dashboard.internal.api;

import io.duetime.BatchInfo;
import io.duetime.FinalStepInfo;
import io.duetime.dashboard.internal.auth.Caller;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Status;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which batches a client may use. It submits only under ids that begin with its name and a slash, so no two clients
 * can meet in one batch. It sees and cancels the batches whose members and final steps are all of its own types.
 */
final class BatchScope {
    private BatchScope() {}

    static void checkIdForSubmit(Caller caller, String id) {
        if (!ownsId(caller, id)) {
            throw new Problem(
                    Status.FORBIDDEN, "the id of this client's batch must begin with " + Json.quote(prefixOf(caller)));
        }
    }

    static boolean mayUse(Caller caller, BatchInfo batch) {
        List<String> types = typesOf(batch);
        // Until another's batch is sealed, members of any type may still come.
        boolean hasKnownTypes = batch.sealedAt().isPresent() && !types.isEmpty();
        return (ownsId(caller, batch.id()) || hasKnownTypes) && types.stream().allMatch(caller::mayUse);
    }

    /** Returns the batch if the caller may use it. Outside a client's own ids, a refusal does not tell if there is one. */
    static BatchInfo require(Caller caller, String id, Optional<BatchInfo> stored) {
        if (stored.isEmpty() && ownsId(caller, id)) {
            throw Problem.notFound("batch", id);
        }
        return stored.filter(batch -> mayUse(caller, batch))
                .orElseThrow(() ->
                        new Problem(Status.FORBIDDEN, "the batch " + Json.quote(id) + " is not one of this client's"));
    }

    private static boolean ownsId(Caller caller, String id) {
        return !caller.isClient() || id.startsWith(prefixOf(caller));
    }

    private static String prefixOf(Caller client) {
        return client.name() + "/";
    }

    private static List<String> typesOf(BatchInfo batch) {
        Stream<String> ofSteps =
                Stream.concat(batch.then().stream(), batch.orElse().stream()).map(FinalStepInfo::type);
        return Stream.concat(batch.byType().keySet().stream(), ofSteps).toList();
    }
}
