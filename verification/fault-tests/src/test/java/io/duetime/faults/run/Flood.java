package io.duetime.faults.run;

import io.duetime.Admin;
import io.duetime.StoreException;
import io.duetime.Task;
import java.time.Duration;
import java.util.Random;
import java.util.stream.Stream;

/** Most of a storm's volume: bulks of plain tasks whose handlers return at once. */
final class Flood {
    static final int TASKS_PER_ROUND = 720;

    private static final Task<Job> TASK = Task.of(new Job(1, 0, false));
    private static final int LONGEST_DELAY_MILLIS = 1_000;
    private static final int MOST_DUE = 4_000;

    private final String name;
    private final Producer producer;
    private final Admin admin;
    private final Random random;
    private int tasks;

    Flood(String name, Producer producer, Admin admin, long seed) {
        this.name = name;
        this.producer = producer;
        this.admin = admin;
        this.random = new Random(seed);
    }

    /** A bulk has one delay, so that its tasks share turns. */
    void round() {
        if (areWorkersBehind()) {
            return;
        }
        Task<Job> delayed = TASK.after(Duration.ofMillis(random.nextInt(LONGEST_DELAY_MILLIS)));
        producer.scheduleAll(Stream.generate(() -> delayed.id(name + "-flood-" + tasks++))
                .limit(TASKS_PER_ROUND)
                .toList());
    }

    /** On a slow machine the flood yields, or the workers would never catch up after a fault. */
    private boolean areWorkersBehind() {
        try {
            return admin.stats(JobType.PLAIN.type().name()).due() > MOST_DUE;
        } catch (StoreException unknown) {
            return false;
        }
    }
}
