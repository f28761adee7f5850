package io.duetime.internal.store.tasks;

import io.duetime.DeadReason;
import io.duetime.DeadSummary;
import io.duetime.DeadTasks;
import io.duetime.Page;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.paging.Index;
import io.duetime.internal.store.paging.Pager;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Micros;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads why a type's tasks died. */
public final class DeadSummaries implements DeadTasks {
    private static final Script SUMMARIZE = Script.harmless("dead/summarize-dead");
    private static final int MAX_DEATHS_OF_AN_ID = 100;

    private record Summary(String deadKey, Instant diedAt, DeadReason reason, String error) implements DeadSummary {
        @Override
        public String id() {
            return nameOf(deadKey);
        }

        @Override
        public Optional<String> group() {
            return Grouped.groupOfTask(DeadStore.idOf(deadKey));
        }
    }

    private final TypeStore type;

    public DeadSummaries(TypeStore type) {
        this.type = type;
    }

    @Override
    public Page<DeadSummary> list(@Nullable Instant before, @Nullable String cursor, int limit) {
        // No key sorts below the empty one, so the page begins with the first earlier death.
        String start =
                cursor != null || before == null ? cursor : new Index.Position(score(before), Bytes.EMPTY).cursor();
        return Futures.await(Pager.ofShortDetails(Index.DEAD, SUMMARIZE, DeadSummaries::decode)
                .page(type, Needs.NONE, start, limit));
    }

    @Override
    public List<DeadSummary> withKeys(List<String> deadKeys) {
        List<String> keys = Checks.each("dead keys", deadKeys, DeadStore::checkKey);
        Checks.between("number of dead keys", keys.size(), 0, Checks.MAX_PAGE_SIZE);
        return Futures.await(Futures.forEach(keys, this::read)).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    @Override
    public List<DeadSummary> withId(String id, int among) {
        Checks.notNull("id", id);
        int left = Checks.between("among", among, 1, Integer.MAX_VALUE);
        List<String> keys = new ArrayList<>();
        Index.Position from = null;
        while (left > 0 && keys.size() < MAX_DEATHS_OF_AN_ID) {
            int wanted = Math.min(left, Checks.MAX_PAGE_SIZE);
            List<Index.Entry> page = Futures.await(Index.DEAD.first(type, Needs.NONE, from, wanted));
            page.stream()
                    .map(Index.Entry::name)
                    .filter(key -> nameOf(key).equals(id))
                    .forEach(keys::add);
            if (page.size() < wanted) {
                break;
            }
            from = page.get(wanted - 1).position();
            left -= wanted;
        }
        return withKeys(keys.subList(0, Math.min(keys.size(), MAX_DEATHS_OF_AN_ID)));
    }

    private CompletableFuture<Optional<DeadSummary>> read(String key) {
        return type.read(Needs.NONE, SUMMARIZE, Routing.keyOf(DeadStore.idOf(key)), List.of(Bytes.of(key)))
                .thenApply(reply -> reply.isEmpty() ? Optional.empty() : decode(key, reply.nested(0)));
    }

    private long score(Instant time) {
        return time.isBefore(Instant.EPOCH)
                ? 0
                : Micros.of(Checks.time("before", time, type.store().roughTime()));
    }

    private static String nameOf(String key) {
        return Grouped.nameOf(DeadStore.idOf(key));
    }

    private static Optional<DeadSummary> decode(String key, Reply found) {
        String error = found.text(2) + found.optionalText(3).map("\n"::concat).orElse("");
        return Micros.optionalInstant(found.number(0))
                .map(diedAt -> new Summary(key, diedAt, Verdict.deadReason(found.bytes(1)[0]), error));
    }
}
