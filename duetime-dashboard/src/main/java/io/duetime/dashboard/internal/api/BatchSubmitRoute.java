package io.duetime.dashboard.internal.api;

import io.duetime.BatchBuilder;
import io.duetime.BatchClosedException;
import io.duetime.BatchInfo;
import io.duetime.BatchResult;
import io.duetime.Duetime;
import io.duetime.GroupOrder;
import io.duetime.GroupStats;
import io.duetime.PayloadCodec;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Status;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Submits a batch whose members come in one request. */
final class BatchSubmitRoute {
    private static final int MAX_MEMBERS = 10_000;

    private final Duetime duetime;
    private final TypeNames types;

    private record Member(TaskType<byte[]> type, Task<byte[]> task) {}

    record Submitted(
            String id, boolean alreadySubmitted, long added, long repeated, long idsTaken, List<String> someTakenIds) {}

    BatchSubmitRoute(Duetime duetime, TypeNames types) {
        this.duetime = duetime;
        this.types = types;
    }

    List<Route> routes() {
        return List.of(Route.post(
                        "/api/batches",
                        this::submit,
                        "id",
                        "members",
                        "then",
                        "orElse",
                        "thenAfterReplays",
                        "keepForMillis")
                .forClientsAcrossTypes());
    }

    private Submitted submit(Input input) {
        String id = input.text("id");
        BatchScope.checkIdForSubmit(input.caller(), id);
        BatchBuilder batch = describe(id, input);
        // A submit adds to an open batch of the same id, which Java code may have begun with other types.
        Optional<BatchInfo> stored = duetime.batches().find(id);
        if (stored.isPresent()) {
            var unused = BatchScope.require(input.caller(), id, stored);
        }
        try {
            BatchResult result = batch.submit();
            return new Submitted(
                    id,
                    result.wasAlreadySubmitted(),
                    result.added(),
                    result.repeated(),
                    result.idsTaken(),
                    result.someTakenIds());
        } catch (BatchClosedException | IllegalStateException e) {
            throw new Problem(Status.CONFLICT, e.getMessage());
        }
    }

    private BatchBuilder describe(String id, Input input) {
        Map<String, TaskType<byte[]>> declared = new HashMap<>();
        Function<Input, Member> read = item -> {
            TaskType<byte[]> type = declared.computeIfAbsent(item.text("type"), name -> asStored(types.one(item)));
            Task<byte[]> task = TaskReader.task(item);
            duetime.queue(type).validate(task);
            return new Member(type, task);
        };
        BatchBuilder batch = duetime.batch(id);
        input.objects("members", MAX_MEMBERS, TaskReader.FIELDS_WITH_TYPE, read).stream()
                .collect(Collectors.groupingBy(
                        Member::type, LinkedHashMap::new, Collectors.mapping(Member::task, Collectors.toList())))
                .forEach(batch::add);
        input.optionalObject("then", TaskReader.FIELDS_WITH_TYPE, read)
                .ifPresent(step -> batch.then(step.type(), step.task()));
        input.optionalObject("orElse", TaskReader.FIELDS_WITH_TYPE, read)
                .ifPresent(step -> batch.orElse(step.type(), step.task()));
        if (input.flag("thenAfterReplays")) {
            batch.thenAfterReplays();
        }
        return input.has("keepForMillis") ? batch.keepFor(input.millis("keepForMillis", 1)) : batch;
    }

    /** A batch takes declared types, so this declares one with its stored groups and with payloads as they are. */
    private TaskType<byte[]> asStored(String name) {
        TaskType<byte[]> plain = TaskType.of(name, byte[].class).codec(PayloadCodec.bytes());
        if (!duetime.queue(plain).type().codec().equals(plain.codec())) {
            throw new Problem(
                    Status.CONFLICT,
                    "this application's settings give the type " + Json.quote(name)
                            + " a codec, which would encode its payloads again");
        }
        return duetime.admin()
                .stats(name)
                .groups()
                .map(GroupStats::order)
                .map(order -> order == GroupOrder.FAIR ? plain.fairGroups() : plain.orderedGroups())
                .orElse(plain);
    }
}
