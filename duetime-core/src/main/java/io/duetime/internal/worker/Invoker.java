package io.duetime.internal.worker;

import io.duetime.HandlerOptions;
import io.duetime.LeaseLostException;
import io.duetime.TaskInterceptor;
import io.duetime.TaskSignal;
import io.duetime.internal.store.Body;
import io.duetime.internal.store.Claim;
import io.duetime.internal.store.Report;
import io.duetime.internal.store.TaskStore;
import io.duetime.internal.support.Micros;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls a type's handler within the interceptors, and turns what it threw into a report. Thread-safe. */
final class Invoker {
    private static final Logger log = LoggerFactory.getLogger(Invoker.class);

    private final Workers workers;
    private final Binding<?> binding;
    private final TaskStore tasks;

    Invoker(Workers workers, Binding<?> binding, TaskStore tasks) {
        this.workers = workers;
        this.binding = binding;
        this.tasks = tasks;
    }

    HandlerOptions options() {
        return binding.options();
    }

    Listeners listeners() {
        return workers.listeners();
    }

    RunContext context(Claim claim) {
        return new RunContext(
                workers.store().settings().namespace(), binding.type().name(), claim, tasks);
    }

    /** Returns what the handler threw, which may be anything. */
    @Nullable
    Throwable invoke(RunContext context) {
        listeners().tell(listener -> listener.onStart(context));
        Body body = context.body();
        try {
            if (body != null) {
                invoke(context, body, 0);
            }
            return null;
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    Report judge(RunContext context, @Nullable Throwable thrown, Run.@Nullable Abort brokenOffBy, Duration runTime) {
        long runMicros = Micros.of(runTime);
        Claim claim = context.claim();
        boolean gaveWay = context.wasToldLost() && (thrown == null || thrown instanceof LeaseLostException);
        if (context.body() == null) {
            log.error("{} is damaged, and goes to the dead", context);
            return new Report(claim, Report.Kind.UNREADABLE, 0, "The task's headers are damaged", runMicros);
        } else if (brokenOffBy == Run.Abort.TIMED_OUT) {
            return failure(context, timedOut("").initCause(thrown), null, runMicros);
        } else if (brokenOffBy != null || gaveWay) {
            return new Report(claim, Report.Kind.RELEASE, 0, "", runMicros);
        } else if (thrown == null) {
            return new Report(claim, Report.Kind.COMPLETE, 0, "", runMicros);
        }
        TaskSignal signal = Failures.signalIn(thrown);
        return signal != null && signal.kind() == TaskSignal.Kind.SNOOZE
                ? new Report(claim, Report.Kind.SNOOZE, Micros.of(signal.delay()), "", runMicros)
                : failure(context, thrown, signal, runMicros);
    }

    /** A failure, not a lost worker: the JVM lives, so the task must not come to run alone and hold up other types. */
    Report judgeStuck(RunContext context, Thread thread, Duration runTime) {
        TimeoutException timeout = timedOut(", and is stuck: it ignores its interrupt");
        timeout.setStackTrace(thread.getStackTrace());
        return failure(context, timeout, null, Micros.of(runTime));
    }

    private TimeoutException timedOut(String more) {
        return new TimeoutException("Timed out after " + options().timeout().toMillis() + " ms" + more);
    }

    private Report failure(RunContext context, Throwable thrown, @Nullable TaskSignal signal, long runMicros) {
        String text = Failures.describe(thrown);
        boolean gaveUp = signal != null && signal.kind() == TaskSignal.Kind.GIVE_UP;
        if (gaveUp || context.attempt() >= options().retry().maxAttempts()) {
            Failures.log(() ->
                    log.error("{} failed at attempt {}, and goes to the dead", context, context.attempt(), thrown));
            return new Report(context.claim(), gaveUp ? Report.Kind.GIVE_UP : Report.Kind.FAIL, 0, text, runMicros);
        }
        Duration delay = signal != null ? signal.delay() : options().retry().delayAfter(context.attempt());
        Failures.log(() -> log.warn(
                "{} failed at attempt {}, and is retried in {} ms",
                context,
                context.attempt(),
                delay.toMillis(),
                thrown));
        return new Report(context.claim(), Report.Kind.RETRY, Micros.of(delay), text, runMicros);
    }

    private void invoke(RunContext context, Body body, int interceptor) throws Exception {
        List<TaskInterceptor> interceptors = workers.interceptors();
        if (interceptor == interceptors.size()) {
            binding.handle(body.payload(), context);
        } else {
            interceptors.get(interceptor).aroundRun(context, () -> invoke(context, body, interceptor + 1));
        }
    }
}
