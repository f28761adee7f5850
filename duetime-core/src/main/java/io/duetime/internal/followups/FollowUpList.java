package io.duetime.internal.followups;

import io.duetime.internal.support.Bytes;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** One run's encoded follow-ups, until its report takes them along. Thread-safe. */
public final class FollowUpList {
    private static final int MAX_COUNT = 100;
    private static final int MAX_BYTES = 2 << 20;

    private @Nullable ByteArrayOutputStream entries;
    private int count;
    private int bodyBytes;
    private boolean closed;

    /** Call when the run ends. Returns all entries, and refuses further ones. */
    public synchronized byte[] close() {
        closed = true;
        return entries == null ? Bytes.EMPTY : entries.toByteArray();
    }

    public synchronized int count() {
        return count;
    }

    synchronized void checkRoomFor(int moreBytes) {
        if (closed) {
            throw new IllegalStateException("The run has ended, so it can have no more follow-ups");
        } else if (count == MAX_COUNT) {
            throw new IllegalArgumentException("A run may have " + MAX_COUNT
                    + " follow-ups, and this is one more. For more tasks, submit a batch");
        } else if (bodyBytes + moreBytes > MAX_BYTES) {
            throw new IllegalArgumentException("The run's follow-ups would take " + (bodyBytes + moreBytes)
                    + " bytes, over the limit of " + MAX_BYTES);
        }
    }

    synchronized void add(byte[] entry, int moreBytes) {
        checkRoomFor(moreBytes);
        if (entries == null) {
            entries = new ByteArrayOutputStream(entry.length);
        }
        entries.writeBytes(entry);
        count++;
        bodyBytes += moreBytes;
    }
}
