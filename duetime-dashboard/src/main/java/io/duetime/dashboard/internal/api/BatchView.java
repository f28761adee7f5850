package io.duetime.dashboard.internal.api;

import io.duetime.BatchCounts;
import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.FinalStepInfo;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record BatchView(
        String id,
        BatchState state,
        Counts counts,
        Map<String, Counts> byType,
        boolean countsAreCurrent,
        List<String> waitsForTypes,
        boolean awaitsReplays,
        Instant createdAt,
        @Nullable Instant sealedAt,
        @Nullable Instant deadline,
        @Nullable Instant endedAt,
        @Nullable Instant keptUntil,
        @Nullable Step then,
        @Nullable Step orElse) {

    static BatchView of(BatchInfo batch) {
        Map<String, Counts> byType = new LinkedHashMap<>();
        batch.byType().forEach((type, counts) -> byType.put(type, Counts.of(counts)));
        return new BatchView(
                batch.id(),
                batch.state(),
                Counts.of(batch),
                byType,
                batch.hasCurrentCounts(),
                batch.waitsForTypes().stream().sorted().toList(),
                batch.awaitsReplays(),
                batch.createdAt(),
                batch.sealedAt().orElse(null),
                batch.deadline().orElse(null),
                batch.endedAt().orElse(null),
                batch.keptUntil().orElse(null),
                batch.then().map(Step::of).orElse(null),
                batch.orElse().map(Step::of).orElse(null));
    }

    record Counts(long total, long completed, long dead, long cancelled, long unfinished) {
        static Counts of(BatchCounts counts) {
            return new Counts(
                    counts.total(), counts.completed(), counts.dead(), counts.cancelled(), counts.unfinished());
        }
    }

    record Step(String type, String id, @Nullable String group, FinalStepInfo.State state) {
        static Step of(FinalStepInfo step) {
            return new Step(step.type(), step.id(), step.group().orElse(null), step.state());
        }
    }
}
