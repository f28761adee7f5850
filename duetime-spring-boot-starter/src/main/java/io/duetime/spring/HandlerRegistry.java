package io.duetime.spring;

import io.duetime.BulkHandler;
import io.duetime.DeadHandler;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.TaskType;
import io.duetime.Worker;

/** Takes the handlers and schedules of one of the application's workers. */
public interface HandlerRegistry {
    /** Adds a handler with the options of {@code duetime.defaults.*}, and {@code duetime.types.<name>.*} over them. */
    <T> void handle(TaskType<T> type, Handler<? super T> handler);

    /** Adds a handler with these options, and {@code duetime.types.<name>.*} over them. */
    <T> void handle(TaskType<T> type, HandlerOptions options, Handler<? super T> handler);

    /** Like {@link #handle(TaskType, Handler)}, for a bulk handler. The type's {@code bulk-size} goes over the size. */
    default <T> void handleBulk(TaskType<T> type, int size, BulkHandler<T> handler) {
        throw new UnsupportedOperationException("handleBulk");
    }

    /** Like the other {@code handleBulk}, with these options in place of {@code duetime.defaults.*}. */
    default <T> void handleBulk(TaskType<T> type, int size, HandlerOptions options, BulkHandler<T> handler) {
        throw new UnsupportedOperationException("handleBulk");
    }

    /** Adds a dead handler with just these options: see {@link Worker.Builder#onDead}. */
    default <T> void onDead(TaskType<T> type, HandlerOptions options, DeadHandler<T> handler) {
        throw new UnsupportedOperationException("onDead");
    }

    /** Declares a schedule of a type that is handled here: see {@link Worker.Builder#declare}. */
    <T> void declare(TaskType<T> type, String name, Recurrence recurrence, T payload);

    /** Like the other {@code declare}, for a schedule with a group, a priority or shards. */
    default <T> void declare(TaskType<T> type, Schedule<T> schedule) {
        throw new UnsupportedOperationException("declare");
    }
}
