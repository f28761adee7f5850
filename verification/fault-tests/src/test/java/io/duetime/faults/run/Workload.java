package io.duetime.faults.run;

import io.duetime.Task;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One thread's seeded stream of calls, on ids of its own. */
final class Workload {
    private static final int PLAIN_PER_ROUND = 64;
    private static final int PRIORITISED_PER_ROUND = 8;
    private static final int GROUPED_PER_ROUND = 8;

    static final int NEW_IDS_PER_ROUND = PLAIN_PER_ROUND + PRIORITISED_PER_ROUND + GROUPED_PER_ROUND;

    // Due times in steps let tasks share turns, which keeps a long run within reach of a small machine.
    private static final Duration DELAY_STEP = Duration.ofMillis(400);
    private static final int DELAY_STEPS = 4;
    private static final int PLAIN_CHANGES_PER_ROUND = 4;
    private static final int ROUNDS_PER_SCHEDULE = 10;
    private static final int SHARED_FAIR_GROUPS = 24;
    // Only this thread writes to them, so the versions of their tasks give the order of scheduling.
    private static final int OWN_ORDERED_GROUPS = 4;

    private final String name;
    private final Producer producer;
    private final Random random;
    // Only the latest of each type, since a storm measures this JVM's heap.
    private final Map<JobType, List<String>> ids = new EnumMap<>(JobType.class);
    private int idsMade;
    private int versions;
    private int rounds;

    Workload(String name, Producer producer, long seed) {
        this.name = name;
        this.producer = producer;
        this.random = new Random(seed);
    }

    void round() {
        scheduleNew(PLAIN_PER_ROUND - 1, () -> name);
        producer.schedule(taskFor(newId(name)));
        for (int i = 0; i < PLAIN_CHANGES_PER_ROUND; i++) {
            change(recentId(JobType.PLAIN, PLAIN_PER_ROUND));
        }
        scheduleNew(PRIORITISED_PER_ROUND, () -> JobType.PRIORITISED.prefix() + name);
        change(recentId(JobType.PRIORITISED, PRIORITISED_PER_ROUND));
        if (rounds % 2 == 0) {
            overfillAFairGroup();
        } else {
            extendOrderedGroups();
        }
        if (rounds++ % ROUNDS_PER_SCHEDULE == 0) {
            // Far enough ahead that it is in the future by a stepped clock too.
            Instant first = Instant.now()
                    .truncatedTo(ChronoUnit.MILLIS)
                    .plus(ClockStep.SIZE)
                    .plusMillis(300);
            producer.repeat(name + "-every-" + rounds, first, Duration.ofMillis(250), 10);
        }
    }

    // More tasks are due at once than either limit lets start.
    private void overfillAFairGroup() {
        String group = JobType.FAIR.prefix() + random.nextInt(SHARED_FAIR_GROUPS);
        scheduleNew(GROUPED_PER_ROUND, () -> group + "@" + name);
        change(recentId(JobType.FAIR, GROUPED_PER_ROUND));
    }

    // Nothing is replaced here, as that would give a task a new place.
    private void extendOrderedGroups() {
        scheduleNew(
                GROUPED_PER_ROUND,
                () -> JobType.ORDERED.prefix() + name + "-" + random.nextInt(OWN_ORDERED_GROUPS) + "@task");
        producer.cancel(recentId(JobType.ORDERED, GROUPED_PER_ROUND));
    }

    private void scheduleNew(int count, Supplier<String> stem) {
        producer.scheduleAll(Stream.generate(stem)
                .limit(count)
                .map(this::newId)
                .map(this::taskFor)
                .toList());
    }

    private void change(String id) {
        switch (random.nextInt(5)) {
            case 0, 1 -> producer.cancel(id);
            case 2, 3 -> producer.schedule(taskFor(id).replacing());
            default -> producer.schedule(taskFor(id));
        }
    }

    private String newId(String stem) {
        List<String> earlier = ids.computeIfAbsent(JobType.of(stem), type -> new ArrayList<>());
        String id = stem + "-" + ++idsMade;
        earlier.add(id);
        if (earlier.size() > 2 * PLAIN_PER_ROUND) {
            earlier.remove(0);
        }
        return id;
    }

    // An id of the last two bulks may be waiting, running or done, so that calls on it race with claims and ends.
    private String recentId(JobType type, int bulkSize) {
        List<String> all = ids.get(type);
        return all.get(all.size() - 1 - random.nextInt(Math.min(all.size(), 2 * bulkSize)));
    }

    private Task<Job> taskFor(String id) {
        return switch (JobType.of(id)) {
            case PLAIN -> delayed(id);
            case PRIORITISED -> delayed(id).priority(random.nextInt(10));
            case FAIR -> grouped(id).priority(random.nextInt(10));
            case ORDERED -> grouped(id);
        };
    }

    private Task<Job> delayed(String id) {
        Task<Job> task = Task.of(Job.random(++versions, random)).id(id);
        Duration delay = DELAY_STEP.multipliedBy(random.nextInt(DELAY_STEPS));
        return random.nextBoolean()
                ? task.after(delay)
                : task.at(Instant.now().truncatedTo(ChronoUnit.SECONDS).plus(delay));
    }

    private Task<Job> grouped(String id) {
        return Task.of(Job.randomInGroup(++versions, random)).id(id).group(JobType.keyOf(id));
    }
}
