package io.duetime.monitor.internal.sample;

import io.duetime.Admin;
import io.duetime.Batches;
import io.duetime.Duetime;
import io.duetime.TypeStats;
import io.duetime.WorkerInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What could be read at one moment, and why the rest could not.
 *
 * @param calendars null if they could not be read
 * @param batches null if they could not be read
 */
public record Sample(
        List<TypeSample> types,
        @Nullable List<CalendarSample> calendars,
        @Nullable BatchSample batches,
        @Nullable String failure) {

    public static Sample read(Duetime duetime) {
        try {
            return readEachType(duetime.admin(), duetime.batches());
        } catch (RuntimeException e) {
            return new Sample(List.of(), null, null, e.toString());
        }
    }

    private static Sample readEachType(Admin admin, Batches allBatches) {
        List<WorkerInfo> workers = admin.workers();
        List<String> failures = new ArrayList<>();
        List<TypeStats> stats = admin.statsOfEach(admin.types(), (type, e) -> failures.add("type " + type + ": " + e));
        List<CalendarSample> calendars =
                tryToRead("calendars", () -> CalendarSample.readAll(admin.calendars()), failures);
        BatchSample batches = tryToRead("batches", () -> BatchSample.read(allBatches, admin), failures);
        Function<String, WaitingBatches> waitingFor = batches == null ? null : WaitingBatches.byType(batches);
        List<TypeSample> types = stats.stream()
                .map(one -> TypeSample.of(one, workers, waitingFor == null ? null : waitingFor.apply(one.type())))
                .toList();
        return new Sample(types, calendars, batches, failures.isEmpty() ? null : failures.get(failures.size() - 1));
    }

    private static <T> @Nullable T tryToRead(String what, Supplier<T> read, List<String> failures) {
        try {
            return read.get();
        } catch (RuntimeException e) {
            failures.add(0, what + ": " + e);
            return null;
        }
    }

    public boolean isComplete() {
        return failure == null;
    }
}
