package io.duetime;

import io.duetime.internal.check.Checks;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Thrown by a handler to say what happens next. Also recognised as the cause of another exception. */
public final class TaskSignal extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The kinds of signal. May gain constants. */
    public enum Kind {
        GIVE_UP,
        RETRY_AFTER,
        SNOOZE
    }

    private final Kind kind;
    private final Duration delay;

    private TaskSignal(Kind kind, Duration delay, String message, @Nullable Throwable cause) {
        super(message, cause, false, kind != Kind.SNOOZE);
        this.kind = kind;
        this.delay = Checks.delay("delay", delay);
    }

    /** Sends the task to the dead now. */
    public static TaskSignal giveUp(String reason) {
        return giveUp(reason, null);
    }

    public static TaskSignal giveUp(String reason, @Nullable Throwable cause) {
        return new TaskSignal(Kind.GIVE_UP, Duration.ZERO, reason, cause);
    }

    /** Spends an attempt and, if one is left, retries after this delay in place of the policy's. */
    public static TaskSignal retryAfter(Duration delay) {
        return retryAfter(delay, null);
    }

    public static TaskSignal retryAfter(Duration delay, @Nullable Throwable cause) {
        return new TaskSignal(Kind.RETRY_AFTER, delay, "retry after " + delay, cause);
    }

    /** Runs the task again after this delay, with no attempt spent. */
    public static TaskSignal snooze(Duration delay) {
        return new TaskSignal(Kind.SNOOZE, delay, "snooze for " + delay, null);
    }

    public Kind kind() {
        return kind;
    }

    public Duration delay() {
        return delay;
    }
}
