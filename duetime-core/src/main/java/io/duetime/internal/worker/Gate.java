package io.duetime.internal.worker;

import org.jspecify.annotations.Nullable;

/**
 * Decides whether an instance may take tasks. A task that has lost two workers may be what kills them, so it starts
 * only once nothing else is held, and nothing is taken until it has ended.
 */
final class Gate {
    private final boolean manual;
    private final Runnable onOpen;
    private int manualRounds;
    private int held;
    private long activity;
    private @Nullable Run suspect;
    private @Nullable Runnable startSuspect;

    Gate(boolean manual, Runnable onOpen) {
        this.manual = manual;
        this.onOpen = onOpen;
    }

    /** Tells whether workers act without being asked. Under manual runs they do so only during a round. */
    boolean isAwake() {
        return !manual || manualRounds > 0;
    }

    boolean mayClaim() {
        return suspect == null && isAwake();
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

    /** Counts a claimed task, or a turn that may bring some. */
    void hold() {
        held++;
    }

    void letGo() {
        held--;
        startSuspectIfAlone();
    }

    void letGo(Run run) {
        if (run == suspect) {
            suspect = null;
            startSuspect = null;
            onOpen.run();
        }
        letGo();
    }

    /** Starts a held run now or when its time comes. Returns false if it has to go back. */
    boolean admit(Run run, Runnable start) {
        boolean suspectRuns = suspect != null && startSuspect == null;
        if (suspectRuns || (suspect != null && run.isSuspect())) {
            return false;
        } else if (run.isSuspect()) {
            suspect = run;
            startSuspect = start;
            startSuspectIfAlone();
        } else {
            start.run();
        }
        return true;
    }

    private void startSuspectIfAlone() {
        Runnable start = startSuspect;
        if (start != null && held == 1) {
            startSuspect = null;
            start.run();
        }
    }
}
