package io.duetime.internal.store.paging;

import io.duetime.Page;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Futures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads one page of an index over all partitions. The page ends early once its entries' details take 4 MiB. */
public final class Pager<T> {
    private static final int MAX_BYTES = 4 << 20;

    public interface Reader<T> {
        /** Returns nothing for an entry that has left the index since it was listed. */
        Optional<T> read(String name, Reply details);
    }

    private final Index index;
    private final Script details;
    private final Reader<T> reader;
    private final boolean detailsAreShort;

    public Pager(Index index, Script details, Reader<T> reader) {
        this(index, details, reader, false);
    }

    private Pager(Index index, Script details, Reader<T> reader, boolean detailsAreShort) {
        this.detailsAreShort = detailsAreShort;
        this.index = index;
        this.details = details;
        this.reader = reader;
    }

    /** For a script that returns so little per entry that a whole page always fits. */
    public static <T> Pager<T> ofShortDetails(Index index, Script details, Reader<T> reader) {
        return new Pager<>(index, details, reader, true);
    }

    public CompletableFuture<Page<T>> page(TypeStore type, Needs needs, @Nullable String cursor, int limit) {
        Checks.between("page size", limit, 1, Checks.MAX_PAGE_SIZE);
        Index.Position from = cursor == null ? null : Index.Position.ofCursor(cursor);
        Executor background = type.store().background();
        return index.first(type, needs, from, limit + 1)
                .thenCompose(entries -> withinBudget(entries.subList(0, Math.min(limit, entries.size())))
                        .thenCompose(chosen -> read(chosen, entries.size() > chosen.size(), background)));
    }

    /** Returns the first entries whose details fit a page. With one partition, the script's own budget sees to that. */
    private CompletableFuture<List<Index.Entry>> withinBudget(List<Index.Entry> entries) {
        if (detailsAreShort
                || entries.stream().map(Index.Entry::partition).distinct().count() <= 1) {
            return CompletableFuture.completedFuture(entries);
        }
        return askPartitions(entries, index::measure).thenApply(sizes -> {
            int count = 0;
            for (long bytes = 0; count < entries.size() && bytes < MAX_BYTES; count++) {
                bytes += sizes.get(count).map(size -> size.number(0)).orElse(0L);
            }
            return entries.subList(0, count);
        });
    }

    private CompletableFuture<Page<T>> read(List<Index.Entry> entries, boolean hasMore, Executor background) {
        return askPartitions(entries, (partition, members) -> partition.read(details, members))
                .thenApplyAsync(
                        answers -> {
                            List<T> items = new ArrayList<>();
                            Index.Entry last = null;
                            for (int at = 0; at < entries.size(); at++) {
                                if (answers.get(at).isEmpty()) {
                                    return slice(items, last);
                                }
                                last = entries.get(at);
                                reader.read(last.name(), answers.get(at).get()).ifPresent(items::add);
                            }
                            return slice(items, hasMore ? last : null);
                        },
                        background);
    }

    /** Asks each partition about its own entries. Returns an answer per entry, or none past a script's budget. */
    private static CompletableFuture<List<Optional<Reply>>> askPartitions(
            List<Index.Entry> entries, BiFunction<Partition, List<byte[]>, CompletableFuture<Reply>> ask) {
        Map<Partition, CompletableFuture<Reply>> replies = new HashMap<>();
        entries.stream()
                .collect(Collectors.groupingBy(
                        Index.Entry::partition,
                        Collectors.mapping(entry -> entry.position().member(), Collectors.toList())))
                .forEach((partition, members) -> replies.put(partition, ask.apply(partition, members)));
        return Futures.all(List.copyOf(replies.values())).thenApply(done -> {
            Map<Partition, Integer> used = new HashMap<>();
            List<Optional<Reply>> answers = new ArrayList<>();
            for (Index.Entry entry : entries) {
                Reply reply =
                        Objects.requireNonNull(replies.get(entry.partition())).join();
                int at = used.merge(entry.partition(), 1, Integer::sum) - 1;
                answers.add(at < reply.size() ? Optional.of(reply.nested(at)) : Optional.empty());
            }
            return answers;
        });
    }

    private Page<T> slice(List<T> items, Index.@Nullable Entry last) {
        return new Slice<>(
                List.copyOf(items),
                Optional.ofNullable(last).map(entry -> entry.position().cursor()));
    }
}
