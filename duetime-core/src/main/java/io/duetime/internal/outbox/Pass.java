package io.duetime.internal.outbox;

import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Partition;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;

/**
 * One walk through rows in the order of their ids, page by page. Once it has left a row behind, it leaves the later
 * ones of that route too. For one thread.
 */
public final class Pass {
    private static final Duration PATIENCE = Duration.ofMillis(500);
    private static final int MAX_ROUTES_LEFT = 100_000;

    /**
     * A row that Redis will never accept.
     *
     * @param route that of the later changes to its task, whose writers declare the type as it is stored
     */
    public record Refusal(Row row, long route, String reason) {}

    private record TypeName(String name) {
        @Override
        public String toString() {
            return "type " + Checks.quote(name);
        }
    }

    private final Courier courier;
    private final boolean isThorough;
    private final Set<Object> targetsLeft = new HashSet<>();
    private final Set<Long> routesLeft = new HashSet<>();
    private Map<Partition, Long> stamps = Map.of();
    private boolean mustStartOver;

    Pass(Courier courier, boolean isThorough) {
        this.courier = courier;
        this.isThorough = isThorough;
    }

    /** Call before each page is read. Only stamps from before the read let Redis tell that its rows may be outdated. */
    public void beforeRead() {
        stamps = courier.copyOfStamps();
    }

    /** Sends a page on. The courier's listener hears of the delivered rows, and this returns the refused ones. */
    public List<Refusal> deliver(List<Row> page) {
        long readAt = Ticks.now();
        List<Refusal> refusals = new ArrayList<>();
        Map<TypeName, List<Parcel>> byType = decode(page, refusals);
        Map<TypeName, Destination> destinations = attemptAll(
                byType,
                (type, parcels) -> Destination.open(
                        Destination.storeOf(courier.store(), type.name()),
                        parcels.stream().map(Parcel::needs).distinct().toList()));
        Map<Partition, List<Parcel>> byPartition = new LinkedHashMap<>();
        destinations.forEach((type, destination) ->
                byPartition.putAll(sort(byType.getOrDefault(type, List.of()), destination, refusals)));
        Map<Partition, Boolean> wereFresh = attemptAll(
                byPartition,
                (partition, parcels) -> courier.apply(partition, parcels, stamps.getOrDefault(partition, 0L), readAt));
        wereFresh.forEach((partition, wasFresh) -> {
            if (!wasFresh) {
                targetsLeft.add(partition);
                mustStartOver = true;
            }
        });
        return refusals;
    }

    /** Tells whether Redis wants rows to be read again, which a new pass should do at once. */
    public boolean mustStartOver() {
        return mustStartOver;
    }

    public boolean hasLeftRows() {
        return !targetsLeft.isEmpty() || !routesLeft.isEmpty();
    }

    /** Tells whether the pass should end, since remembering what it left behind takes too much memory. */
    public boolean isExhausted() {
        return routesLeft.size() >= MAX_ROUTES_LEFT;
    }

    private Map<Partition, List<Parcel>> sort(List<Parcel> parcels, Destination destination, List<Refusal> refusals) {
        Map<Partition, List<Parcel>> byPartition = new LinkedHashMap<>();
        for (Parcel parcel : parcels) {
            String refusal = destination.refusals().get(parcel.needs());
            if (refusal != null && !parcel.row().isRetried()) {
                long route =
                        destination.routeOf(parcel, courier.store().settings().namespace());
                refusals.add(new Refusal(parcel.row(), route, refusal));
            } else {
                byPartition
                        .computeIfAbsent(destination.partitionOf(parcel), unused -> new ArrayList<>())
                        .add(refusal == null ? parcel : parcel.withOtherGroups());
            }
        }
        return byPartition;
    }

    private Map<TypeName, List<Parcel>> decode(List<Row> page, List<Refusal> refusals) {
        Map<TypeName, List<Parcel>> byType = new LinkedHashMap<>();
        for (Row row : page) {
            if (routesLeft.contains(row.route())) {
                continue;
            }
            try {
                Optional<Change> change = Change.decode(row.content());
                if (change.isPresent()) {
                    byType.computeIfAbsent(new TypeName(row.type()), unused -> new ArrayList<>())
                            .add(Parcel.of(row, change.get()));
                } else {
                    routesLeft.add(row.route());
                    courier.attempts().report(row.id(), "row " + row.id() + " needs a later release of Duetime");
                }
            } catch (IllegalArgumentException damage) {
                refusals.add(new Refusal(row, row.route(), "The row is damaged: " + damage.getMessage()));
            }
        }
        return byType;
    }

    /** Tries all targets side by side, and returns the answers that came in time. The others' rows stay behind. */
    private <K, R> Map<K, R> attemptAll(
            Map<K, List<Parcel>> work, BiFunction<K, List<Parcel>, CompletableFuture<R>> attempt) {
        Map<K, CompletableFuture<R>> started = new LinkedHashMap<>();
        work.keySet().removeIf(targetsLeft::contains);
        work.forEach((target, parcels) -> courier.attempts()
                .start(target, isThorough, () -> attempt.apply(target, parcels))
                .ifPresent(result -> started.put(target, result)));
        CompletableFuture<Void> ended = CompletableFuture.allOf(started.values().toArray(CompletableFuture<?>[]::new))
                .exceptionally(failure -> null);
        Futures.await(isThorough ? ended : ended.completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS));
        Map<K, R> answers = new LinkedHashMap<>();
        for (K target : work.keySet()) {
            CompletableFuture<R> result = started.get(target);
            if (result != null && result.isDone() && !result.isCompletedExceptionally()) {
                answers.put(target, result.join());
            } else {
                targetsLeft.add(target);
                courier.attempts().leaveBehind(target);
            }
        }
        return answers;
    }
}
