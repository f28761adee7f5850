package io.duetime.internal.store.turns;

import io.duetime.internal.store.records.EventFields;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.support.Micros;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** Encodes a turn's ended runs for their tasks' histories. {@code settled.lua} adds each one's verdict and time. */
final class RunRecords {
    private static final int MAX_ERROR_BYTES = 1024;
    private static final int USUAL_BYTES = 80;
    private static final String FRAME = "\tat ";

    private RunRecords() {}

    /** Returns the length and the fields of each run. One whose handler never began has none. */
    static byte[] encode(List<Report> reports) {
        ByteArrayOutputStream all = new ByteArrayOutputStream(USUAL_BYTES * reports.size());
        ByteArrayOutputStream one = new ByteArrayOutputStream(USUAL_BYTES);
        for (Report report : reports) {
            if (report.kind() == Verdict.RENEWED) {
                break;
            }
            one.reset();
            if (report.runMicros() != Micros.NONE || report.kind() == Verdict.RELEASED) {
                writeFields(report, one);
            }
            all.write(one.size() >> Byte.SIZE);
            all.write(one.size());
            all.writeBytes(one.toByteArray());
        }
        return all.toByteArray();
    }

    private static void writeFields(Report report, ByteArrayOutputStream fields) {
        fields.writeBytes(EventFields.ofRun(report.claim().state(), report.runMicros()));
        switch (report.kind()) {
            case RETRIED, SNOOZED ->
                fields.writeBytes(EventFields.start(EventFields.DELAY, Double.BYTES)
                        .putDouble((double) report.delayMicros())
                        .array());
            case FAILED, GAVE_UP, UNREADABLE, LOST ->
                fields.writeBytes(
                        EventFields.of(EventFields.DEAD_REASON, report.kind().letter()));
            default -> {}
        }
        fields.writeBytes(report.notes());
        if (!report.message().isEmpty()) {
            fields.writeBytes(EventFields.of(
                    EventFields.ERROR, EventFields.textWithin(brief(report.message()), MAX_ERROR_BYTES)));
        }
    }

    /** Keeps the first frame of each exception in a stack trace, so that many attempts fit into one id's history. */
    private static String brief(String trace) {
        List<String> kept = new ArrayList<>();
        String previous = "";
        for (String line : trace.lines().toList()) {
            if (!line.startsWith(FRAME) || !previous.startsWith(FRAME)) {
                kept.add(line);
            }
            previous = line;
        }
        return String.join("\n", kept);
    }
}
