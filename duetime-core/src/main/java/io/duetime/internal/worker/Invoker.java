package io.duetime.internal.worker;

import io.duetime.HandlerOptions;
import io.duetime.LeaseLostException;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.UpgradeBlockedException;
import io.duetime.internal.handling.Handling;
import io.duetime.internal.handling.Intake;
import io.duetime.internal.payload.StepResults;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.tasks.TaskStore;
import io.duetime.internal.store.turns.Report;
import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Micros;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls a type's handler within the interceptors, and turns what it threw into a report. Thread-safe. */
final class Invoker {
    private static final Logger log = LoggerFactory.getLogger(Invoker.class);

    /** If a handler needs a type raised that release 0.1.0 still uses, its task is snoozed for this long. */
    private static final Duration WAIT_FOR_UPGRADE = Duration.ofSeconds(30);

    /** A type with its handler. */
    record Binding<T>(TaskType<T> type, StepResults stepResults, HandlerOptions options, Handling handling) {}

    /** Decides what a failure costs a task. */
    @FunctionalInterface
    interface Blame {
        Report failure(RunContext context, Throwable thrown, @Nullable TaskSignal signal, long runMicros);
    }

    private final Shared shared;
    private final Listeners listeners;
    private final Binding<?> binding;
    private final TaskStore tasks;
    private final Blame alone = this::failure;

    Invoker(Shared shared, Listeners listeners, Binding<?> binding, TaskStore tasks) {
        this.shared = shared;
        this.listeners = listeners;
        this.binding = binding;
        this.tasks = tasks;
    }

    HandlerOptions options() {
        return binding.options();
    }

    Intake<Run> intake(Queue<List<Run>> ready) {
        return binding.handling().intake(ready, shared.gate().isManual());
    }

    RunContext context(Turns.Claim claim) {
        return new RunContext(
                shared, binding.type().name(), claim, options().retry().maxAttempts(), tasks, binding.stepResults());
    }

    /** The claim has checked the expiry already, but the run may have waited for a thread since. */
    boolean mayHaveExpired(Run run) {
        Body body = run.context().body();
        if (body == null
                || body.expiresAt() == Micros.NONE
                || run.claim().state().ignoresExpiry()) {
            return false;
        }
        Clock testClock = shared.store().settings().testClock();
        return body.expiresAt() < (testClock == null ? run.latestRedisTime() : Micros.of(testClock.instant()));
    }

    /** Returns what the handler threw, which may be anything. */
    @Nullable
    Throwable invoke(List<Run> runs) {
        boolean anyDamaged = false;
        for (Run run : runs) {
            listeners.tell(listener -> listener.onStart(run.context()));
            anyDamaged |= run.context().body() == null;
        }
        try {
            List<Run> whole = anyDamaged
                    ? runs.stream().filter(run -> run.context().body() != null).toList()
                    : runs;
            if (!whole.isEmpty()) {
                binding.handling().call(whole, shared.interceptors());
            }
            return null;
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    /** Returns a report for each run of a call that has ended. */
    List<Report> judge(List<Run> runs, @Nullable Throwable thrown, Invocation.@Nullable Abort interruptedBy) {
        Blame ofTheCall = blameAmong(runs);
        List<Report> reports = new ArrayList<>(runs.size());
        for (Run run : runs) {
            Throwable own = run.ownFailure();
            Throwable cause = own != null ? own : thrown;
            // After an interrupt, a task's own failure may only be the handler's way of breaking off.
            Blame blame = own != null && interruptedBy == null ? alone : ofTheCall;
            reports.add(judge(run.context(), cause, cause == null ? null : interruptedBy, run.runTime(), blame));
        }
        return reports;
    }

    /** A stuck handler spends an attempt. It does not count as a lost worker, since its JVM lives on. */
    List<Report> judgeStuck(List<Run> runs, Thread thread) {
        TimeoutException timeout = timedOut(", and is stuck: it ignores its interrupt");
        timeout.setStackTrace(thread.getStackTrace());
        Blame blame = blameAmong(runs);
        return runs.stream()
                .map(run -> blame.failure(run.context(), timeout, null, Micros.of(run.runTime())))
                .toList();
    }

    private Blame blameAmong(List<Run> runs) {
        return runs.size() == 1
                ? alone
                : new SharedFailure(runs.size(), options().retry());
    }

    private Report judge(
            RunContext context,
            @Nullable Throwable thrown,
            Invocation.@Nullable Abort brokenOffBy,
            Duration runTime,
            Blame blame) {
        long runMicros = Micros.of(runTime);
        Turns.Claim claim = context.claim();
        boolean gaveWay = context.wasToldLost() && (thrown == null || thrown instanceof LeaseLostException);
        if (context.body() == null) {
            log.error("{} is damaged, and goes to the dead", context);
            return new Report(claim, Verdict.UNREADABLE, 0, "The task's headers are damaged", runMicros);
        } else if (brokenOffBy == Invocation.Abort.TIMED_OUT) {
            return blame.failure(context, timedOut("").initCause(thrown), null, runMicros);
        } else if (brokenOffBy != null) {
            return new Report(claim, Verdict.RELEASED, 0, "", runMicros);
        } else if (gaveWay) {
            // This counts as a lost worker. Otherwise a handler that always stalls its only worker would run for ever.
            return new Report(claim, Verdict.LOST, 0, "its lease ran out while the handler ran", runMicros);
        } else if (thrown == null) {
            return new Report(claim, Verdict.COMPLETED, 0, "", runMicros);
        }
        TaskSignal signal = Failures.find(TaskSignal.class, thrown);
        UpgradeBlockedException blocked = Failures.find(UpgradeBlockedException.class, thrown);
        if (signal == null && blocked != null) {
            log.warn("{} waits, with no attempt spent: {}", context, blocked.getMessage());
            signal = TaskSignal.snooze(WAIT_FOR_UPGRADE);
        }
        return signal != null && signal.kind() == TaskSignal.Kind.SNOOZE
                ? new Report(claim, Verdict.SNOOZED, Micros.of(signal.delay()), "", runMicros)
                : blame.failure(context, thrown, signal, runMicros);
    }

    private TimeoutException timedOut(String more) {
        return new TimeoutException("Timed out after " + options().timeout().toMillis() + " ms" + more);
    }

    private Report failure(RunContext context, Throwable thrown, @Nullable TaskSignal signal, long runMicros) {
        String text = Failures.describe(thrown);
        boolean gaveUp = signal != null && signal.kind() == TaskSignal.Kind.GIVE_UP;
        if (gaveUp || context.isLastAttempt()) {
            Failures.log(() ->
                    log.error("{} failed at attempt {}, and goes to the dead", context, context.attempt(), thrown));
            return new Report(context.claim(), gaveUp ? Verdict.GAVE_UP : Verdict.FAILED, 0, text, runMicros);
        }
        Duration delay = signal != null ? signal.delay() : options().retry().delayAfter(context.attempt());
        Failures.log(() -> log.warn(
                "{} failed at attempt {}, and is retried in {} ms",
                context,
                context.attempt(),
                delay.toMillis(),
                thrown));
        return new Report(context.claim(), Verdict.RETRIED, Micros.of(delay), text, runMicros);
    }
}
