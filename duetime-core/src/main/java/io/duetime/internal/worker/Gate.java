package io.duetime.internal.worker;

import io.duetime.internal.support.Ticks;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an instance may take tasks. A suspect is a task that has lost two workers, and may be what kills
 * them. Only one runs at a time, so the tasks that a killer has made suspects never meet it again.
 */
final class Gate {
    /**
     * If the next suspect killed the JVM before Redis had this one's outcome, this one would lose another worker. So we
     * wait for the report, but only this long, since its master may be away.
     */
    private static final Duration MAX_WAIT_FOR_REPORT = Duration.ofSeconds(1);

    private final boolean manual;
    private int manualRounds;
    private long activity;
    private @Nullable Run suspect;
    private long waitForReportUntil = Ticks.NEVER;

    Gate(boolean manual) {
        this.manual = manual;
    }

    /** Tells whether workers may poll and claim now. In a test with manual runs they may only during {@code runDue}. */
    boolean isAwake() {
        return !manual || manualRounds > 0;
    }

    boolean isManual() {
        return manual;
    }

    void beginManualRound() {
        manualRounds++;
    }

    void endManualRound() {
        manualRounds--;
    }

    /** Returns a number that grows whenever a task is claimed or a schedule fired. */
    long activity() {
        return activity;
    }

    void noteActivity() {
        activity++;
    }

    boolean hasRoomForSuspect() {
        return suspect == null || Ticks.now() >= waitForReportUntil;
    }

    /** Returns false if the run has to go back, as when two turns at once have each brought a suspect. */
    boolean admit(Run run) {
        if (!run.isSuspect()) {
            return true;
        } else if (!hasRoomForSuspect()) {
            return false;
        }
        suspect = run;
        waitForReportUntil = Ticks.NEVER;
        return true;
    }

    void noteEnded(Run run) {
        if (run == suspect) {
            waitForReportUntil = Ticks.after(MAX_WAIT_FOR_REPORT);
        }
    }

    void noteSettled(Run run) {
        if (run == suspect) {
            suspect = null;
        }
    }
}
