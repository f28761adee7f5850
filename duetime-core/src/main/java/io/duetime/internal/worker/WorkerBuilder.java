package io.duetime.internal.worker;

import io.duetime.BulkHandler;
import io.duetime.DeadHandler;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.TaskType;
import io.duetime.WorkCalendar;
import io.duetime.Worker;
import io.duetime.internal.bulk.BulkWarnings;
import io.duetime.internal.bulk.InBulks;
import io.duetime.internal.calendars.DefaultCalendars;
import io.duetime.internal.check.Checks;
import io.duetime.internal.deaths.DeadBinding;
import io.duetime.internal.handling.Handling;
import io.duetime.internal.handling.OneByOne;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.recurring.ScheduleEncoder;
import io.duetime.internal.store.schedules.NewSchedule;
import io.duetime.internal.support.Unique;
import io.duetime.internal.type.GroupRules;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

final class WorkerBuilder implements Worker.Builder {
    private final Workers workers;
    private final Queues queues;
    private final Map<String, Invoker.Binding<?>> bindings = new LinkedHashMap<>();
    private final Map<String, DeadBinding<?>> deadBindings = new LinkedHashMap<>();
    private final Map<String, Map<String, NewSchedule>> declared = new LinkedHashMap<>();
    private final Map<String, WorkCalendar> calendars = new LinkedHashMap<>();
    private @Nullable String name;
    private @Nullable Executor executor;
    private Duration fallbackPoll = Duration.ofSeconds(1);
    private Duration idleBackOff = Duration.ZERO;
    private Duration shutdownGrace = Duration.ofSeconds(30);

    WorkerBuilder(Workers workers, Queues queues) {
        this.workers = workers;
        this.queues = queues;
    }

    @Override
    public <T> Worker.Builder handle(TaskType<T> type, Handler<? super T> handler) {
        return handle(type, HandlerOptions.defaults(), handler);
    }

    @Override
    public <T> Worker.Builder handle(TaskType<T> type, HandlerOptions options, Handler<? super T> handler) {
        TaskType<T> resolved = queues.resolve(type);
        return bind(resolved, options, new OneByOne<>(resolved, Checks.notNull("handler", handler)));
    }

    @Override
    public <T> Worker.Builder handleBulk(TaskType<T> type, int size, HandlerOptions options, BulkHandler<T> handler) {
        InBulks<T> bulks = new InBulks<>(queues.resolve(type), size, options, Checks.notNull("handler", handler));
        bind(bulks.type(), options, bulks);
        BulkWarnings.logFor(bulks, workers.shared().interceptors());
        return this;
    }

    @Override
    public <T> Worker.Builder onDead(TaskType<T> type, HandlerOptions options, DeadHandler<T> handler) {
        DeadBinding<T> binding = new DeadBinding<>(queues.resolve(type), options, handler);
        if (deadBindings.putIfAbsent(type.name(), binding) != null) {
            throw new IllegalArgumentException("Type " + Checks.quote(type.name()) + " has two dead handlers");
        }
        return this;
    }

    @Override
    public <T> Worker.Builder declare(TaskType<T> type, String scheduleName, Recurrence recurrence, T payload) {
        return declare(type, Schedule.of(scheduleName, recurrence, payload));
    }

    @Override
    public <T> Worker.Builder declare(TaskType<T> type, Schedule<T> given) {
        NewSchedule schedule = ScheduleEncoder.encode(queues.asDeclared(queues.resolve(type)), given);
        if (declared.computeIfAbsent(type.name(), unused -> new LinkedHashMap<>())
                        .putIfAbsent(schedule.name(), schedule)
                != null) {
            throw new IllegalArgumentException("Schedule " + Checks.quote(given.name()) + " of type "
                    + Checks.quote(type.name()) + " is declared twice");
        }
        return this;
    }

    @Override
    public Worker.Builder declareCalendar(String calendarName, WorkCalendar calendar) {
        if (calendars.putIfAbsent(DefaultCalendars.checkName(calendarName), Checks.notNull("calendar", calendar))
                != null) {
            throw new IllegalArgumentException("Calendar " + Checks.quote(calendarName) + " is declared twice");
        }
        return this;
    }

    @Override
    public Worker.Builder name(String value) {
        name = Checks.name("worker name", value);
        return this;
    }

    @Override
    public Worker.Builder executor(Executor value) {
        executor = Checks.notNull("executor", value);
        return this;
    }

    @Override
    public Worker.Builder fallbackPoll(Duration interval) {
        fallbackPoll = Checks.positive("fallbackPoll", interval);
        return this;
    }

    @Override
    public Worker.Builder idleBackOff(Duration longestPoll) {
        idleBackOff = Checks.positive("idleBackOff", longestPoll);
        return this;
    }

    @Override
    public Worker.Builder shutdownGrace(Duration grace) {
        shutdownGrace = Checks.atLeast("shutdownGrace", grace, Duration.ZERO);
        return this;
    }

    @Override
    public Worker start() {
        if (bindings.isEmpty() && deadBindings.isEmpty()) {
            throw new IllegalStateException("A worker needs at least one handler");
        }
        Map<TaskType<?>, List<NewSchedule>> schedules = new HashMap<>();
        declared.forEach((type, own) -> {
            Invoker.Binding<?> binding = bindings.get(type);
            if (binding == null) {
                throw new IllegalStateException(
                        "Type " + Checks.quote(type) + " has declared schedules but no handler");
            }
            schedules.put(binding.type(), List.copyOf(own.values()));
        });
        String process =
                name != null ? name : ManagementFactory.getRuntimeMXBean().getName();
        DefaultWorker.Settings settings = new DefaultWorker.Settings(
                process + "-" + Unique.hex().substring(4), executor, fallbackPoll, idleBackOff, shutdownGrace);
        Declarations declarations = new Declarations(workers.shared().store(), schedules, Map.copyOf(calendars));
        return new DefaultWorker(
                        workers,
                        settings,
                        List.copyOf(bindings.values()),
                        List.copyOf(deadBindings.values()),
                        declarations)
                .start();
    }

    private <T> Worker.Builder bind(TaskType<T> type, HandlerOptions options, Handling handling) {
        Invoker.Binding<T> binding =
                new Invoker.Binding<>(type, queues.stepResultsOf(type), Checks.notNull("options", options), handling);
        GroupRules.checkLimits(type.name(), type.groups(), options.groupLimits());
        if (bindings.putIfAbsent(type.name(), binding) != null) {
            throw new IllegalArgumentException("Type " + Checks.quote(type.name()) + " has two handlers");
        }
        return this;
    }
}
