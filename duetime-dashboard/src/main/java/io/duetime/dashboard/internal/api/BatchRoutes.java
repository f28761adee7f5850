package io.duetime.dashboard.internal.api;

import io.duetime.BatchInfo;
import io.duetime.Batches;
import io.duetime.Page;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Status;
import java.util.List;

/** Lists, finds and cancels batches. */
final class BatchRoutes {
    private static final int MAX_BATCHES = 100;
    private static final int DEFAULT_BATCHES = 20;

    private final Batches batches;
    private final Disclosure disclosure;

    BatchRoutes(Batches batches, Disclosure disclosure) {
        this.batches = batches;
        this.disclosure = disclosure;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/api/batches", this::list, "show", "cursor", "limit").forClientsAcrossTypes(),
                Route.get("/api/batches/find", input -> BatchView.of(find(input)), "id")
                        .forClientsAcrossTypes(),
                Route.get("/api/batches/dead", this::deadMembers, "id", "cursor", "limit")
                        .forClientsAcrossTypes(),
                Route.post("/api/batches/cancel", this::cancel, "id").forClientsAcrossTypes());
    }

    private Listing<BatchView> list(Input input) {
        String cursor = input.optionalText("cursor").orElse(null);
        int limit = input.has("limit") ? (int) input.number("limit", 1, MAX_BATCHES) : DEFAULT_BATCHES;
        boolean onlyUnfinished = input.has("show") && input.choice("show", Show.class) == Show.UNFINISHED;
        Page<BatchInfo> page = onlyUnfinished ? batches.listUnfinished(cursor, limit) : batches.list(cursor, limit);
        return new Listing<>(
                page.items().stream()
                        .filter(batch -> BatchScope.mayUse(input.caller(), batch))
                        .map(BatchView::of)
                        .toList(),
                page.next().orElse(null));
    }

    private BatchInfo find(Input input) {
        String id = input.text("id");
        return BatchScope.require(input.caller(), id, batches.find(id));
    }

    /** Ends a client's request unless the batch exists and is its own. */
    private void checkScope(Input input) {
        if (input.caller().isClient()) {
            var unused = find(input);
        }
    }

    private Listing<TaskView> deadMembers(Input input) {
        checkScope(input);
        Page<Batches.DeadMember> page = batches.deadMembers(
                input.text("id"), input.optionalText("cursor").orElse(null), input.pageSize());
        return new Listing<>(
                page.items().stream()
                        .map(member -> TaskView.of(member.type(), member.task(), disclosure, Disclosure.Detail.PREVIEW))
                        .toList(),
                page.next().orElse(null));
    }

    private BatchView cancel(Input input) {
        checkScope(input);
        boolean cancelled = batches.cancel(input.text("id"));
        BatchInfo batch = find(input);
        if (!cancelled) {
            throw new Problem(Status.CONFLICT, "the batch has ended, or is being cancelled already")
                    .because("batch_over");
        }
        return BatchView.of(batch);
    }

    enum Show {
        ALL,
        UNFINISHED
    }
}
