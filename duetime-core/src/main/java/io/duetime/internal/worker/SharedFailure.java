package io.duetime.internal.worker;

import io.duetime.RetryPolicy;
import io.duetime.TaskSignal;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.turns.Report;
import io.duetime.internal.support.Micros;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The failure of one call that had several tasks. Nobody knows which of them is to blame, so each spends an attempt and
 * none dies. The log gets the stack trace once, and each task only its first line.
 */
final class SharedFailure implements Invoker.Blame {
    private static final Logger log = LoggerFactory.getLogger(SharedFailure.class);

    private final int tasks;
    private final RetryPolicy retry;

    /** The jitter is drawn once, so that the tasks are due together again and can share calls. */
    private final Map<Integer, Duration> delayByAttempt = new HashMap<>();

    private @Nullable String text;

    SharedFailure(int tasks, RetryPolicy retry) {
        this.tasks = tasks;
        this.retry = retry;
    }

    @Override
    public Report failure(RunContext context, Throwable thrown, @Nullable TaskSignal signal, long runMicros) {
        Duration delay = signal != null && signal.kind() == TaskSignal.Kind.RETRY_AFTER
                ? signal.delay()
                : delayByAttempt.computeIfAbsent(context.attempt(), retry::delayAfter);
        if (text == null) {
            text = "Its bulk of " + tasks + " tasks failed: "
                    + Failures.describe(thrown).lines().findFirst().orElse("");
            Failures.log(() -> log.warn(
                    "A bulk of {} tasks of type {} failed, and they are retried in smaller bulks in {} ms",
                    tasks,
                    Checks.quote(context.type()),
                    delay.toMillis(),
                    thrown));
        }
        return new Report(context.claim(), Verdict.RETRIED, Micros.of(delay), text, runMicros);
    }
}
