package io.duetime.spring;

import io.duetime.BulkHandler;
import io.duetime.DeadHandler;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.TaskType;
import io.duetime.Worker;
import io.duetime.spring.internal.settings.TypeSettings;
import io.duetime.spring.internal.setup.SetupException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The handlers and schedules of one worker, kept so that it can be started again after a stop. */
final class WorkerPlan {
    private final TypeSettings settings;
    private final Map<String, String> sourceByType = new LinkedHashMap<>();
    private final Map<String, String> deadHandlerSourceByType = new LinkedHashMap<>();
    private final List<Consumer<Worker.Builder>> handlers = new ArrayList<>();
    private final List<Consumer<Worker.Builder>> schedules = new ArrayList<>();
    private final List<String> summary = new ArrayList<>();
    private final @Nullable Executor executor;

    WorkerPlan(TypeSettings settings, @Nullable Executor executor) {
        this.settings = settings;
        this.executor = executor;
    }

    /** Returns a registry whose entries are named as coming from this method or bean. */
    HandlerRegistry registryFor(String source) {
        return new HandlerRegistry() {
            @Override
            public <T> void handle(TaskType<T> type, Handler<? super T> handler) {
                handle(type, settings.defaultOptions(), handler);
            }

            @Override
            public <T> void handle(TaskType<T> type, HandlerOptions base, Handler<? super T> handler) {
                HandlerOptions options = settings.options(type.name(), base);
                addHandler(type, source, "by", worker -> worker.handle(type, options, handler));
            }

            @Override
            public <T> void handleBulk(TaskType<T> type, int size, BulkHandler<T> handler) {
                handleBulk(type, size, settings.defaultOptions(), handler);
            }

            @Override
            public <T> void handleBulk(TaskType<T> type, int baseSize, HandlerOptions base, BulkHandler<T> handler) {
                HandlerOptions options = settings.options(type.name(), base);
                int size = settings.bulkSize(type.name(), baseSize, source);
                addHandler(
                        type,
                        source,
                        "in bulks of up to " + size + " by",
                        worker -> worker.handleBulk(type, size, options, handler));
            }

            @Override
            public <T> void onDead(TaskType<T> type, HandlerOptions options, DeadHandler<T> handler) {
                requireNoDeadHandler(type.name(), source);
                deadHandlerSourceByType.put(type.name(), source);
                settings.customize(type);
                if (settings.isEnabled(type.name())) {
                    handlers.add(worker -> worker.onDead(type, options, handler));
                    summary.add("the deaths of type " + type.name() + " are told to " + source);
                }
            }

            @Override
            public <T> void declare(TaskType<T> type, String name, Recurrence recurrence, T payload) {
                declare(type, Schedule.of(name, recurrence, payload));
            }

            @Override
            public <T> void declare(TaskType<T> type, Schedule<T> schedule) {
                if (settings.isEnabled(type.name())) {
                    schedules.add(worker -> worker.declare(type, schedule));
                    summary.add("schedule " + schedule.name() + " is " + schedule.recurrence());
                }
            }
        };
    }

    void requireNoTypeOf(WorkerPlan other) {
        other.sourceByType.forEach(this::requireUnhandled);
        other.deadHandlerSourceByType.forEach(this::requireNoDeadHandler);
    }

    Set<String> types() {
        return sourceByType.keySet();
    }

    boolean isEmpty() {
        return handlers.isEmpty() && schedules.isEmpty();
    }

    List<String> summary() {
        return summary;
    }

    Worker.Builder applyTo(Worker.Builder worker) {
        handlers.forEach(step -> step.accept(worker));
        schedules.forEach(step -> step.accept(worker));
        return executor == null ? worker : worker.executor(executor);
    }

    private void addHandler(TaskType<?> type, String source, String how, Consumer<Worker.Builder> step) {
        requireUnhandled(type.name(), source);
        sourceByType.put(type.name(), source);
        settings.customize(type); // Refuses a codec that does not fit the payload before the worker starts.
        if (settings.isEnabled(type.name())) {
            handlers.add(step);
            summary.add("type " + type.name() + " is handled " + how + " " + source);
        }
    }

    /** Two would share the deaths between them, where their authors expect each to get all. */
    private void requireNoDeadHandler(String type, String source) {
        String earlier = deadHandlerSourceByType.get(type);
        if (earlier != null) {
            throw new SetupException("type \"" + type + "\" has two dead handlers: " + earlier + " and " + source);
        }
    }

    private void requireUnhandled(String type, String source) {
        String earlier = sourceByType.get(type);
        if (earlier != null) {
            throw new SetupException("type \"" + type + "\" has two handlers: " + earlier + " and " + source);
        }
    }
}
