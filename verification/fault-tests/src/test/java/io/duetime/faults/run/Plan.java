package io.duetime.faults.run;

import io.duetime.testsupport.ServerClock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What a run does. It goes on until it has had both its faults and its tasks, or its time is up.
 *
 * <p>The seed fixes the faults and each producer thread's calls, though not how they interleave.
 */
record Plan(String name, Setup setup, Timing timing, List<FaultKind> kinds, int faults, Load load) {
    private static final int FULL_FAULTS = 30;
    private static final String STORM = "storm";
    private static final int STORM_FAULTS = 100;
    private static final int STORM_TASKS_PER_FAULT = 10_000;

    /**
     * The backlog that the workers share first, the rate of the calls that follow, and their least number of tasks.
     *
     * @param membersPerSecond of batches, beside those tasks. Follow-ups and shards grow with it
     * @param floodPerSecond further tasks, which are plain and take no time
     */
    record Load(int backlog, int tasksPerSecond, int tasks, int membersPerSecond, int floodPerSecond) {
        int tasksBetweenFaults() {
            return tasksPerSecond + floodPerSecond / 4;
        }

        Load withChosenRates() {
            return new Load(
                    backlog,
                    Integer.getInteger("faults.rate", tasksPerSecond),
                    Integer.getInteger("faults.tasks", tasks),
                    Integer.getInteger("faults.members", membersPerSecond),
                    Integer.getInteger("faults.flood", floodPerSecond));
        }
    }

    /** Each kind of fault once. */
    static Plan brief(Setup setup) {
        List<FaultKind> kinds = chosenOf(setup.faults());
        Timing timing = Timing.valueOf(System.getProperty("faults.timing", "SHORTENED"));
        return new Plan(
                "short", setup, timing, kinds, kinds.size(), new Load(600, 600, 1_000, 32, 0).withChosenRates());
    }

    static Plan full(Setup setup) {
        List<FaultKind> kinds = chosenOf(setup.faults());
        int faults = Integer.getInteger("faults.count", FULL_FAULTS);
        Load load = new Load(6_000, 1_500, 100_000 * faults / FULL_FAULTS, 100, 0).withChosenRates();
        return new Plan("long", setup, Timing.SHORTENED, kinds, faults, load);
    }

    /** A long run with a flood of tasks, the outbox and a worker of release 0.1.0, which also measures memory. */
    static Plan storm(Setup setup) {
        int faults = Integer.getInteger("faults.count", STORM_FAULTS);
        List<FaultKind> kinds = chosenOf(Stream.concat(setup.faults().stream(), Stream.of(FaultKind.KILL_DATABASE))
                .toList());
        Load load = new Load(1_500, 200, STORM_TASKS_PER_FAULT * faults, 12, 3_400).withChosenRates();
        return new Plan(STORM, setup, Timing.SHORTENED, kinds, faults, load);
    }

    /** The least storm that has both a warm-up and a fault after it. */
    static Plan tinyStorm() {
        return new Plan(
                STORM + "-tiny",
                Setup.SINGLE,
                Timing.SHORTENED,
                List.of(FaultKind.CUT),
                2,
                new Load(300, 400, 1, 30, 500));
    }

    /** The faults whose recovery depends on the lease, once each. */
    static Plan atDefaultLease(Setup setup) {
        List<FaultKind> kinds = Stream.of(
                        FaultKind.KILL_WORKER, FaultKind.FREEZE_WORKER, FaultKind.KILL_SERVER, FaultKind.KILL_MASTER)
                .filter(setup.faults()::contains)
                .toList();
        return new Plan(
                "default-lease", setup, Timing.DEFAULT, kinds, kinds.size(), new Load(3_000, 1_500, 1_000, 100, 0));
    }

    private static List<FaultKind> chosenOf(List<FaultKind> possible) {
        String chosen = System.getProperty("faults.kinds", "");
        List<FaultKind> kinds = chosen.isEmpty()
                ? possible
                : Stream.of(chosen.split(",", -1))
                        .map(FaultKind::valueOf)
                        .filter(possible::contains)
                        .toList();
        if (kinds.isEmpty()) {
            throw new IllegalArgumentException("faults.kinds names none of " + possible);
        }
        return kinds;
    }

    boolean isStorm() {
        return name.startsWith(STORM);
    }

    /** Of each worker, for each type of job. More slots make for fewer turns, which a storm's rate needs. */
    int slots() {
        return isStorm() ? 128 : 32;
    }

    long seed() {
        return Long.getLong("faults.seed", 1);
    }

    Duration limit() {
        return Duration.ofMinutes(3).plusSeconds(24L * faults);
    }

    ServerClock clock() {
        return kinds.contains(FaultKind.CLOCK_STEP) ? ServerClock.STEPPABLE : ServerClock.REAL;
    }

    Path reportFile() {
        return directory().resolveSibling(directory().getFileName() + ".txt");
    }

    Path directory() {
        return Path.of("target", "fault-runs", name + "-" + setup.name().toLowerCase(Locale.ROOT))
                .toAbsolutePath();
    }
}
