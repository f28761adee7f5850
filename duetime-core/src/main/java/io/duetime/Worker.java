package io.duetime;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;

/** Runs the tasks of some types until it is closed. It keeps the JVM alive. */
public interface Worker extends AutoCloseable {
    /** Returns the worker's name with a random suffix. */
    String id();

    /**
     * Returns why the worker cannot make progress: Redis has not answered for a lease, tasks are too large for the link
     * to it, handlers or listeners are stuck, or an Error such as for lack of memory has just hit the worker itself.
     */
    Optional<String> stallReason();

    /** Takes no more tasks, lets runs end within the shutdown grace, then interrupts and hands back the rest. */
    @Override
    void close();

    /** The handlers and settings of a {@link Worker}. */
    interface Builder {
        <T> Builder handle(TaskType<T> type, Handler<? super T> handler);

        <T> Builder handle(TaskType<T> type, HandlerOptions options, Handler<? super T> handler);

        default <T> Builder handleBulk(TaskType<T> type, int size, BulkHandler<T> handler) {
            return handleBulk(type, size, HandlerOptions.defaults(), handler);
        }

        /**
         * Calls the handler once for the tasks that are due together, up to {@code size} of them (at most 10,000). The
         * options' concurrency and time-out count calls; their limits count tasks.
         */
        default <T> Builder handleBulk(TaskType<T> type, int size, HandlerOptions options, BulkHandler<T> handler) {
            throw new UnsupportedOperationException("handleBulk");
        }

        /**
         * Tells this handler of each death of the type from its first registration on, whichever worker ran the task or
         * whether one did. Workers with a dead handler for the same type share the deaths. None needs a task handler.
         */
        default <T> Builder onDead(TaskType<T> type, DeadHandler<T> handler) {
            return onDead(type, HandlerOptions.defaults(), handler);
        }

        /** Like the other {@code onDead}. The options apply as they do to tasks, except that limits are refused. */
        default <T> Builder onDead(TaskType<T> type, HandlerOptions options, DeadHandler<T> handler) {
            throw new UnsupportedOperationException("onDead");
        }

        /**
         * Keeps a schedule of a handled type in place while the worker lives, even if Redis loses it. Once no live
         * worker declares it, it is orphaned and creates no occurrences.
         */
        <T> Builder declare(TaskType<T> type, String name, Recurrence recurrence, T payload);

        /** Like the other {@code declare}, for a schedule with a group or a priority. */
        default <T> Builder declare(TaskType<T> type, Schedule<T> schedule) {
            throw new UnsupportedOperationException("declare");
        }

        /**
         * Keeps a work calendar in place while the worker lives, even if Redis loses it. Of two workers that disagree,
         * the one that started later prevails. The calendar stays in force once no worker declares it.
         */
        default Builder declareCalendar(String name, WorkCalendar calendar) {
            throw new UnsupportedOperationException("declareCalendar");
        }

        /** Names the worker in the admin API. Default: the host and process id. */
        Builder name(String name);

        /** Runs handlers on this executor, which stays the caller's to shut down. Concurrency still applies. */
        Builder executor(Executor executor);

        /** Sets how often an idle worker asks Redis, in case a Pub/Sub hint was lost. Default: 1 s. */
        Builder fallbackPoll(Duration interval);

        /**
         * Lets the poll of a partition that has no work double each time, up to this. Hints still start tasks at
         * once; one whose hint was lost may be this late. For workers with very many types. Default: no back-off.
         */
        default Builder idleBackOff(Duration longestPoll) {
            return this;
        }

        /** Sets how long {@link Worker#close} lets runs go on. Default: 30 s. */
        Builder shutdownGrace(Duration grace);

        /**
         * Starts the worker. If Redis cannot be reached, it keeps trying in the background.
         *
         * @throws LayoutException if a type is stored with another partition count
         */
        Worker start();
    }
}
