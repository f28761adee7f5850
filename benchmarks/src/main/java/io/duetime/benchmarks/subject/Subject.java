package io.duetime.benchmarks.subject;

import java.util.List;
import java.util.function.Consumer;

/** A system under measurement, connected to one server. */
public interface Subject extends AutoCloseable {
    /** Stores a task, and returns once the server has it. Called from many threads. */
    void schedule(SampleTask task) throws Exception;

    /** Stores tasks in the fastest way that the system offers. */
    void scheduleAll(List<SampleTask> tasks) throws Exception;

    /** Cancels a waiting task, and tells whether it was there. */
    boolean cancel(SampleTask task) throws Exception;

    /** Returns how many tasks the server holds for later. */
    long waiting() throws Exception;

    /** Does the upkeep that the server would have done over time, had the tasks not come all at once. */
    default void settle() throws Exception {}

    /** Starts running tasks until {@link #close}. The handler gets their payloads. */
    void startWorkers(Consumer<String> handler) throws Exception;

    @Override
    void close();

    /** Connects a subject. */
    interface Factory {
        Subject open(Setup setup) throws Exception;
    }
}
