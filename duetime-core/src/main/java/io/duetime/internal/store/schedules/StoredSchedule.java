package io.duetime.internal.store.schedules;

import io.duetime.internal.store.records.ScheduleRecord;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.support.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A schedule as it was read.
 *
 * @param record null if it is unreadable
 * @param bodyBytes what one occurrence takes from a call's byte budget
 * @param body that of its occurrences; left out when reading for a firing
 * @param unfinishedIds the tasks of its latest occurrence that wait or run; left out likewise
 */
public record StoredSchedule(
        String name,
        long readAt,
        @Nullable ScheduleRecord record,
        byte[] recurrence,
        int bodyBytes,
        byte[] body,
        List<String> unfinishedIds) {

    /** Returns nothing if there is no such schedule. */
    static Optional<StoredSchedule> of(Reply found) {
        StoredSchedule schedule = orUnreadable(found);
        return found.bytes(2).length == 0 && schedule.recurrence.length == 0 ? Optional.empty() : Optional.of(schedule);
    }

    static StoredSchedule orUnreadable(Reply found) {
        Reply unfinished = found.nested(6);
        return new StoredSchedule(
                found.text(0),
                found.number(1),
                ScheduleRecord.decode(found.bytes(2)),
                found.bytes(3),
                (int) found.number(4),
                found.bytes(5),
                IntStream.range(0, unfinished.size()).mapToObj(unfinished::text).toList());
    }

    public byte[] asSeen() {
        return record == null ? Bytes.EMPTY : record.asSeen();
    }
}
