package io.duetime.internal.history;

import io.duetime.internal.store.records.EventFields;
import io.duetime.internal.support.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A run's log: its first lines and its latest ones. Not thread-safe. */
final class RunLog {
    private static final int MAX_LINE_BYTES = 1024;
    private static final int MAX_BYTES_PER_END = 4096;
    private static final int LINE_OVERHEAD = 3 + 2 * Long.BYTES;

    private record Line(long time, byte[] text) {
        int size() {
            return LINE_OVERHEAD + text.length;
        }
    }

    private final List<Line> first = new ArrayList<>();
    private final Deque<Line> latest = new ArrayDeque<>();
    private int firstBytes;
    private int latestBytes;
    private long dropped;
    private boolean hasCutALine;

    void add(long time, String text) {
        Line line = new Line(time, EventFields.textWithin(text, MAX_LINE_BYTES));
        hasCutALine |= text.length() > MAX_LINE_BYTES || Bytes.of(text).length > MAX_LINE_BYTES;
        if (latest.isEmpty() && firstBytes + line.size() <= MAX_BYTES_PER_END) {
            first.add(line);
            firstBytes += line.size();
            return;
        }
        latest.add(line);
        latestBytes += line.size();
        while (latestBytes > MAX_BYTES_PER_END) {
            latestBytes -= latest.remove().size();
            dropped++;
        }
    }

    boolean isShortened() {
        return dropped > 0 || hasCutALine;
    }

    void writeTo(ByteArrayOutputStream fields) {
        first.forEach(line -> write(line, 0, fields));
        long droppedBefore = dropped;
        for (Line line : latest) {
            write(line, droppedBefore, fields);
            droppedBefore = 0;
        }
    }

    private static void write(Line line, long droppedBefore, ByteArrayOutputStream fields) {
        fields.writeBytes(EventFields.start(EventFields.LOG_LINE, 2 * Long.BYTES + line.text.length)
                .putLong(line.time)
                .putLong(droppedBefore)
                .put(line.text)
                .array());
    }
}
