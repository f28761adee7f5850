package io.duetime.internal.history;

import io.duetime.HistorySearch;
import io.duetime.TaskHistory;
import io.duetime.internal.store.Item;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.store.records.State;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Micros;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads and erases a type's timelines, by stored id.
 *
 * @param declaredKeepMicros stands in for the stored duration until this instance has first written to the type
 */
record HistoryStore(TypeStore type, Needs needs, long declaredKeepMicros) {
    private static final Script READ = Script.harmless("history/read-history");
    private static final Script SEARCH = Script.harmless("history/search-history");
    private static final Script ERASE = Script.write("history/erase-history");
    private static final int MAX_FOUND = 100;
    private static final int FIRST_TIMELINE = 3;

    private record Search(boolean isKept, List<TaskHistory> found, boolean hasMore, Optional<Instant> droppedUntil)
            implements HistorySearch {}

    CompletableFuture<Timeline> read(String id) {
        return read(List.of(id)).thenApply(found -> found.get(0));
    }

    /** Reads ids of one partition, in several calls if their timelines are large. */
    CompletableFuture<List<Timeline>> read(List<String> ids) {
        return type.read(
                        needs,
                        READ,
                        Routing.keyOf(ids.get(0)),
                        ids.stream().map(Bytes::of).toList())
                .thenComposeAsync(
                        reply -> {
                            List<Timeline> found = decode(ids, reply);
                            return found.size() == ids.size()
                                    ? CompletableFuture.completedFuture(found)
                                    : read(ids.subList(found.size(), ids.size()))
                                            .thenApply(rest -> Stream.concat(found.stream(), rest.stream())
                                                    .toList());
                        },
                        type.store().background());
    }

    /** Returns the index of the id's partition. */
    CompletableFuture<Integer> partitionOf(String id) {
        return type.existing(
                needs,
                all -> CompletableFuture.completedFuture(Routing.bucket(Routing.keyOf(id), Math.max(1, all.size()))));
    }

    CompletableFuture<Boolean> erase(String id) {
        return type.writeIfUsed(needs, ERASE, Item.ofTask(id)).thenApply(verdict -> verdict == Verdict.DONE);
    }

    HistorySearch search(String id) {
        CompletableFuture<Timeline> ungrouped = read(id);
        List<byte[]> arguments = List.of(Bytes.of(Grouped.escape(id)), Bytes.of(MAX_FOUND + 1));
        List<Reply> replies = Futures.await(type.readAll(needs, SEARCH, arguments)).stream()
                .filter(reply -> !reply.isEmpty())
                .toList();
        List<String> groups = replies.stream()
                .flatMap(reply -> IntStream.range(1, reply.size()).mapToObj(reply::text))
                .sorted()
                .toList();
        List<Timeline> all = new ArrayList<>(List.of(Futures.await(ungrouped)));
        List<String> shown = groups.subList(
                0,
                Math.min(
                        groups.size(),
                        MAX_FOUND - Math.min(1, all.get(0).events().size())));
        all.addAll(Futures.await(Futures.forEach(shown, group -> read(Grouped.join(Optional.of(group), id)))));
        return new Search(
                all.stream().anyMatch(Timeline::isKept),
                all.stream()
                        .filter(one -> !one.events().isEmpty() || (one.isKept() && one.isUnfinished()))
                        .map(TaskHistory.class::cast)
                        .toList(),
                groups.size() > shown.size(),
                Stream.concat(
                                replies.stream().map(reply -> Micros.optionalInstant(reply.number(0))),
                                all.stream().map(Timeline::droppedUntil))
                        .flatMap(Optional::stream)
                        .max(Comparator.naturalOrder()));
    }

    private List<Timeline> decode(List<String> ids, Reply reply) {
        if (reply.isEmpty()) {
            Timeline.Caps unused = new Timeline.Caps(0, declaredKeepMicros, Micros.NONE);
            return ids.stream()
                    .map(id -> new Timeline(id, unused, Bytes.EMPTY, false, null))
                    .toList();
        }
        long keepMicros = reply.number(1) == Micros.NONE ? declaredKeepMicros : reply.number(1);
        Timeline.Caps caps = new Timeline.Caps(reply.number(0), keepMicros, reply.number(2));
        List<Timeline> found = new ArrayList<>();
        for (Reply one : reply.nestedFrom(FIRST_TIMELINE)) {
            found.add(new Timeline(
                    ids.get(found.size()), caps, one.bytes(0), one.number(1) == 1, State.decode(one.bytes(2))));
        }
        return found;
    }
}
