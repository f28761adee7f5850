package io.duetime;

import io.duetime.internal.DuetimeBuilder;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.redisson.api.RedissonClient;

/** The entry point: one namespace of tasks on one Redis. Thread-safe; share one per application. */
public interface Duetime extends AutoCloseable {

    /** Starts from the application's client, which stays the application's to shut down. */
    static Builder builder(RedissonClient redisson) {
        return new DuetimeBuilder(redisson);
    }

    String namespace();

    /** Returns the queue of a type. Cheap, and makes no call to Redis. */
    <T> TaskQueue<T> queue(TaskType<T> type);

    /** Begins a worker. */
    Worker.Builder worker();

    /** Returns the workers that this instance has started and not yet stopped. */
    List<Worker> workers();

    Admin admin();

    /** Begins a batch. Its id, of up to 512 bytes, makes {@link BatchBuilder#submit} safe to repeat. */
    default BatchBuilder batch(String id) {
        throw new UnsupportedOperationException("batch");
    }

    /** Returns the namespace's batches. */
    default Batches batches() {
        throw new UnsupportedOperationException("batches");
    }

    /** Returns the namespace's work calendars. */
    default Calendars calendars() {
        return admin().calendars();
    }

    /**
     * Has this instance's workers run all that is due and allowed to start, including what those runs make due, and
     * returns when the handlers have finished and their outcomes are stored. It includes the committed rows of this
     * instance's outboxes.
     *
     * @throws DuetimeException if work is still going on after the time-out
     */
    void runDue(Duration timeout);

    /** Stops the workers gracefully and waits for pending writes. The Redisson client stays open. */
    @Override
    void close();

    /** Settings of a {@link Duetime}. */
    interface Builder {
        /** Keeps applications that share a Redis apart. Default: {@code default}. */
        Builder namespace(String namespace);

        /** Sets the codec of types that name none. Default: {@link PayloadCodec#json()}. */
        Builder codec(PayloadCodec codec);

        /**
         * Refuses a payload that would not reach its handler unchanged, with an {@link IllegalArgumentException} that
         * names the field. Each class is checked at its first {@code schedule}. Default: the finding is logged as an
         * error, and the task is stored.
         */
        default Builder strictPayloads() {
            throw new UnsupportedOperationException(getClass().getName() + " does not check payloads");
        }

        /** Adds an interceptor. The first one added is the outermost. */
        Builder interceptor(TaskInterceptor interceptor);

        /** Adds a listener to the runs of this instance's workers. */
        Builder listener(RunListener listener);

        /** Adds a hook that adjusts each type before its use, for settings from configuration. */
        Builder typeCustomizer(TaskType.Customizer customizer);

        /** Sets how long a call keeps trying to reach Redis before it throws. Default: 10 s. */
        Builder callTimeout(Duration timeout);

        /**
         * Makes each write return only when this many replicas have it. If fewer confirm in time, it throws a
         * {@link StoreException} whose outcome is unknown.
         */
        Builder waitForReplicas(int replicas, Duration timeout);

        /** For tests: uses this clock in place of Redis's. All clients of the namespace must share it. */
        Builder testClock(Clock clock);

        /** For tests: workers take tasks only during {@link Duetime#runDue}. */
        Builder manualRuns();

        Duetime build();
    }
}
