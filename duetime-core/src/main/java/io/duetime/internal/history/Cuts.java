package io.duetime.internal.history;

import io.duetime.RunRecord;
import io.duetime.internal.store.records.EventFields;
import java.util.Optional;
import java.util.stream.Stream;

/** The stored letters of what was not kept of a run. */
final class Cuts {
    private Cuts() {}

    static byte[] field(RunRecord.Cut cut) {
        return EventFields.of(EventFields.CUT, letterOf(cut));
    }

    static Optional<RunRecord.Cut> of(byte letter) {
        return Stream.of(RunRecord.Cut.values())
                .filter(cut -> letterOf(cut) == letter)
                .findFirst();
    }

    private static byte letterOf(RunRecord.Cut cut) {
        return switch (cut) {
            case RESULT_TOO_LARGE -> 'R';
            case RESULT_UNWRITABLE -> 'U';
            case LOG_SHORTENED -> 'L';
            case REDIS_FULL -> 'F';
        };
    }
}
