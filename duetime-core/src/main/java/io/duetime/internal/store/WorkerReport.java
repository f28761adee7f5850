package io.duetime.internal.store;

import io.duetime.WorkerInfo;
import io.duetime.internal.support.Json;
import io.duetime.internal.support.Micros;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a worker stores in the registry, as JSON. Release 0.1.0 writes and reads only the first two fields.
 *
 * @param ageMicros its age and not its start, since its own clock may be wrong
 */
public record WorkerReport(
        long ageMicros,
        Map<String, Registry.TypeSlots> types,
        @Nullable Origin origin,
        @Nullable List<Stuck> stuck) {
    private static final int JSON_AT = 1 + Double.BYTES;

    /** The process that a worker runs in. */
    public record Origin(String host, long processId, String version) {}

    /** A stuck handler. */
    public record Stuck(String type, String id, @Nullable String groupName, long runMicros, List<String> stack)
            implements WorkerInfo.StuckRun {
        @Override
        public Optional<String> group() {
            return Optional.ofNullable(groupName);
        }

        @Override
        public Duration runTime() {
            return Micros.duration(runMicros);
        }
    }

    /** Returns nothing for a record that is missing, damaged or of a later version. */
    static Optional<WorkerInfo> decode(String id, byte[] record) {
        if (record.length < JSON_AT || record[0] != 1) {
            return Optional.empty();
        }
        long seenAt = (long) ByteBuffer.wrap(record).getDouble(1);
        return Json.decode(Arrays.copyOfRange(record, JSON_AT, record.length), WorkerReport.class)
                .map(report -> new Reported(
                        id,
                        Micros.instant(seenAt - report.ageMicros()),
                        Micros.instant(seenAt),
                        Collections.unmodifiableMap(new TreeMap<>(report.types())),
                        Optional.ofNullable(report.origin()),
                        List.copyOf(Objects.requireNonNullElse(report.stuck(), List.<Stuck>of()))));
    }

    private record Reported(
            String id,
            Instant startedAt,
            Instant seenAt,
            Map<String, Slots> types,
            Optional<Origin> origin,
            List<StuckRun> stuckRuns)
            implements WorkerInfo {
        @Override
        public Optional<String> host() {
            return origin.map(Origin::host);
        }

        @Override
        public OptionalLong processId() {
            return origin.stream().mapToLong(Origin::processId).findFirst();
        }

        @Override
        public Optional<String> version() {
            return origin.map(Origin::version);
        }
    }
}
