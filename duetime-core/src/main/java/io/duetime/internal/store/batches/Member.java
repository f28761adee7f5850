package io.duetime.internal.store.batches;

import io.duetime.internal.store.Partition;
import io.duetime.internal.store.records.DueTime;
import io.duetime.internal.store.records.Feature;
import java.nio.ByteBuffer;
import java.util.Set;

/** An encoded member or final step, and the partition that it goes to. */
public record Member(Partition partition, String storedId, DueTime due, byte[] body, Set<Feature> features) {
    /** The mode of {@code store.lua} that neither replaces a task nor follows a run. */
    private static final byte FREE_ID_ONLY = 3;

    /** Returns the options of {@code schedule.lua}, with more bytes after them. */
    byte[] options(byte[] more) {
        ByteBuffer options =
                ByteBuffer.allocate(1 + DueTime.BYTES + more.length).put(FREE_ID_ONLY);
        due.appendTo(options);
        return options.put(more).array();
    }
}
