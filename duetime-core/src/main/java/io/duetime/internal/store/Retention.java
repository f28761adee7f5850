package io.duetime.internal.store;

import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.support.Micros;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The retention that this instance's declarations of a type set. Each setting is stored with a mark. If Redis loses
 * the partition and another client makes it anew, the mark is missing, so this instance notices and stores it again.
 *
 * <p>Each setting is also stored with the time at which its instance first used it. Of two instances that disagree, the
 * later one wins on every partition, in whatever order they reach them.
 */
final class Retention {
    static final Retention NONE = new Retention(Map.of());

    private static final Logger log = LoggerFactory.getLogger(Retention.class);

    enum Setting {
        KEEP_COMPLETED("keepCompleted", 'C'),
        KEEP_DEAD("keepDead", 'D'),
        MAX_DEAD("maxDead", 'M'),
        KEEP_HISTORY("keepHistory", 'H'),
        MAX_HISTORY_EVENTS("maxHistoryEvents", 'E'),
        MAX_HISTORY_BYTES("maxHistoryBytes", 'Y');

        private final String field;
        private final char mark;

        Setting(String field, char mark) {
            this.field = field;
            this.mark = mark;
        }

        private String show(long value) {
            return field.startsWith("max")
                    ? Long.toString(value)
                    : Micros.duration(value).toString();
        }
    }

    private final Map<Setting, Long> values;
    private final AtomicLong since = new AtomicLong();

    private Retention(Map<Setting, Long> values) {
        this.values = values;
    }

    /** Returns a copy with what this type sets. */
    Retention with(TaskType<?> type) {
        Map<Setting, Long> more = new TreeMap<>(values);
        type.keepCompleted().ifPresent(duration -> more.put(Setting.KEEP_COMPLETED, Micros.of(duration)));
        type.keepDead().ifPresent(duration -> more.put(Setting.KEEP_DEAD, Micros.of(duration)));
        type.maxDead().ifPresent(count -> more.put(Setting.MAX_DEAD, (long) count));
        type.keepHistory().ifPresent(duration -> more.put(Setting.KEEP_HISTORY, Micros.of(duration)));
        type.maxHistoryEvents().ifPresent(count -> more.put(Setting.MAX_HISTORY_EVENTS, (long) count));
        type.maxHistoryBytes().ifPresent(bytes -> more.put(Setting.MAX_HISTORY_BYTES, bytes));
        return more.equals(values) ? this : new Retention(more);
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    /** History's own mark goes with its setting, and so reaches every partition, whichever is written to. */
    String marks() {
        return values.keySet().stream().map(one -> String.valueOf(one.mark)).collect(Collectors.joining())
                + (values.getOrDefault(Setting.KEEP_HISTORY, 0L) > 0 ? String.valueOf(Feature.HISTORY.mark()) : "");
    }

    /** Returns field, value and time of first use per setting, as {@code open.lua} takes them. */
    CompletableFuture<List<String>> settings(Supplier<CompletableFuture<Long>> redisTime) {
        CompletableFuture<Long> time = isEmpty() || since.get() > 0
                ? CompletableFuture.completedFuture(since.get())
                : redisTime.get().thenApply(now -> since.updateAndGet(known -> known > 0 ? known : now));
        return time.thenApply(first -> values.entrySet().stream()
                .flatMap(one -> Stream.of(one.getKey().field, one.getValue().toString(), first.toString()))
                .toList());
    }

    /** Call when a field of {@code meta} had another value than this instance's. */
    void logConflict(Partition partition, String field, String otherValue, boolean wasOverwritten) {
        values.forEach((setting, value) -> {
            if (setting.field.equals(field) && partition.index() == 0) {
                log.warn(
                        "Type {} had {} = {}, and this instance has {}. The one that started later decides, so {} value"
                                + " holds. Give all instances the same",
                        Checks.quote(partition.typeName()),
                        field,
                        setting.show(Long.parseLong(otherValue)),
                        setting.show(value),
                        wasOverwritten ? "this instance's" : "the other");
            }
        });
    }
}
