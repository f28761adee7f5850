package io.duetime.internal.store.controls;

import io.duetime.DeadHandlerStats;
import io.duetime.GroupOrder;
import io.duetime.GroupStats;
import io.duetime.HistoryStats;
import io.duetime.Limits;
import io.duetime.RelayStats;
import io.duetime.TypeStats;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A type's counts, added up from each partition's reply to {@code stats.lua}. */
public final class Counts implements TypeStats {
    private static final Script STATS = Script.harmless("types/stats");
    private static final int FIELDS_AT = 9;
    private static final int FIGURES_AT = 10;
    private static final String LIMITS = "limits";
    private static final String CLASHES = "clashes";
    private static final List<String> FIELDS = Stream.concat(
                    Stream.of(Switches.PAUSED, Switches.OVERRIDE, LIMITS, CLASHES),
                    Stream.of(Total.values()).map(Counts::fieldOf))
            .toList();
    private static final List<byte[]> ARGUMENTS = FIELDS.stream().map(Bytes::of).toList();

    private record GroupCounts(GroupOrder order, long groups, long paused, long pausedByDeath) implements GroupStats {}

    private record DeathCounts(long told, long givenUp, long missed, long pending, Optional<Instant> nextRetryAt)
            implements DeadHandlerStats {}

    private record HistoryCounts(Duration keepFor, long bytes, long maxBytes, long evicted, Optional<Instant> oldestAt)
            implements HistoryStats {}

    private record RelayCounts(long waiting, Optional<Instant> oldestPostedAt) implements RelayStats {}

    private final String type;
    private final int partitions;
    private final Instant readAt;
    private final List<Reply> replies;

    private Counts(String type, int partitions, Instant readAt, List<Reply> replies) {
        this.type = type;
        this.partitions = partitions;
        this.readAt = readAt;
        this.replies = replies;
    }

    public static CompletableFuture<TypeStats> read(TypeStore type) {
        return type.readAll(Needs.NONE, STATS, ARGUMENTS).thenCompose(all -> {
            List<Reply> present = all.stream().filter(reply -> !reply.isEmpty()).toList();
            CompletableFuture<Instant> readAt = present.stream()
                    .map(reply -> Micros.instant(reply.number(0)))
                    .max(Comparator.naturalOrder())
                    .map(CompletableFuture::completedFuture)
                    .orElseGet(type.store().registry()::now);
            return readAt.thenApply(time -> new Counts(type.name(), all.size(), time, present));
        });
    }

    @Override
    public String type() {
        return type;
    }

    @Override
    public Instant readAt() {
        return readAt;
    }

    @Override
    public int partitions() {
        return partitions;
    }

    @Override
    public boolean isPaused() {
        return !values(Switches.PAUSED).isEmpty();
    }

    @Override
    public long waiting() {
        return sum(replies, 1);
    }

    @Override
    public long due() {
        return sum(replies, 2);
    }

    @Override
    public long running() {
        return sum(replies, 3);
    }

    @Override
    public long dead() {
        return sum(replies, 4);
    }

    @Override
    public long kept() {
        return sum(replies, 5);
    }

    @Override
    public long schedules() {
        return sum(replies, 6);
    }

    @Override
    public Optional<Instant> nextDueAt() {
        return replies.stream()
                .flatMap(reply ->
                        Micros.optionalInstant(figure(reply, "nextStart").orElse(reply.number(7))).stream())
                .min(Comparator.naturalOrder());
    }

    @Override
    public Optional<GroupStats> groups() {
        Optional<GroupOrder> order = has("ordered")
                ? Optional.of(GroupOrder.ORDERED)
                : Optional.of(GroupOrder.FAIR).filter(fair -> has("fair"));
        return order.map(found -> new GroupCounts(found, figure("groups"), figure("paused"), figure("pausedByDeath")));
    }

    @Override
    public Map<Integer, Long> dueByPriority() {
        Map<Integer, Long> due = new TreeMap<>();
        if (has("due1") && groups().isEmpty()) {
            IntStream.rangeClosed(1, Checks.MAX_PRIORITY).forEach(one -> due.put(one, figure("due" + one)));
        }
        return Collections.unmodifiableMap(due);
    }

    @Override
    public Optional<DeadHandlerStats> deadHandler() {
        if (!has("deathsTold")) {
            return Optional.empty();
        }
        return Optional.of(new DeathCounts(
                figure("deathsTold"),
                figure("deathsGivenUp"),
                figure("deathsMissed"),
                figure("deathsPending"),
                earliestFigure("deathsNextRetry")));
    }

    @Override
    public Optional<RelayStats> relay() {
        return has("messages")
                ? Optional.of(new RelayCounts(figure("messages"), earliestFigure("oldestMessage")))
                : Optional.empty();
    }

    @Override
    public long followUpClashes() {
        return total(CLASHES);
    }

    @Override
    public Optional<HistoryStats> history() {
        return figures("historyKeep")
                .max(Comparator.naturalOrder())
                .map(keep -> new HistoryCounts(
                        Micros.duration(keep),
                        figure("historyBytes"),
                        figure("historyMaxBytes"),
                        figure("historyEvicted"),
                        earliestFigure("historyOldest")));
    }

    @Override
    public Optional<Instant> nextOccurrenceAt() {
        return earliest(8);
    }

    @Override
    public Limits limits() {
        return LimitShares.sum(values(hasLimitsOverride() ? Switches.OVERRIDE : LIMITS));
    }

    @Override
    public boolean hasLimitsOverride() {
        return !values(Switches.OVERRIDE).isEmpty();
    }

    @Override
    public long total(Total total) {
        return total(fieldOf(total));
    }

    @Override
    public String toString() {
        return "TypeStats[type=" + type + ", waiting=" + waiting() + ", due=" + due() + ", running=" + running()
                + ", dead=" + dead() + "]";
    }

    private Stream<Long> figures(String name) {
        return replies.stream().flatMap(reply -> figure(reply, name).stream().boxed());
    }

    private long total(String field) {
        return (long) values(field).stream()
                .mapToDouble(value -> Double.parseDouble(Bytes.text(value)))
                .sum();
    }

    private Optional<Instant> earliestFigure(String name) {
        return figures(name).min(Comparator.naturalOrder()).map(Micros::instant);
    }

    private boolean has(String figure) {
        return replies.stream().anyMatch(reply -> figure(reply, figure).isPresent());
    }

    private long figure(String name) {
        return replies.stream()
                .mapToLong(reply -> figure(reply, name).orElse(0))
                .sum();
    }

    /** Returns what a feature's {@code figures.lua} has added under this name. */
    private static OptionalLong figure(Reply reply, String name) {
        Reply figures = reply.nested(FIGURES_AT);
        return IntStream.iterate(0, at -> at < figures.size(), at -> at + 2)
                .filter(at -> figures.text(at).equals(name))
                .mapToLong(at -> figures.number(at + 1))
                .findFirst();
    }

    private List<byte[]> values(String field) {
        return replies.stream()
                .map(reply -> reply.nested(FIELDS_AT).bytes(FIELDS.indexOf(field)))
                .filter(value -> value.length > 0)
                .toList();
    }

    private Optional<Instant> earliest(int at) {
        return replies.stream()
                .flatMap(reply -> Micros.optionalInstant(reply.number(at)).stream())
                .min(Comparator.naturalOrder());
    }

    private static long sum(List<Reply> replies, int at) {
        return replies.stream()
                .mapToLong(reply -> reply.isEmpty() ? 0 : reply.number(at))
                .sum();
    }

    private static String fieldOf(Total total) {
        return switch (total) {
            case SCHEDULED -> "scheduled";
            case STARTED -> "started";
            case COMPLETED -> "completed";
            case RETRIED -> "retried";
            case CANCELLED -> "cancelled";
            case DIED -> "died";
            case LOST_LEASES -> "lost";
            case DISCARDED -> "discarded";
            case SKIPPED_OCCURRENCES -> "skipped";
            case LATENESS_MICROS -> "lateness";
        };
    }
}
