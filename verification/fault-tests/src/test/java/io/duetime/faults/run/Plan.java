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

    /**
     * The backlog that the workers share first, the rate of the calls that follow, and their least number of tasks.
     *
     * @param membersPerSecond of batches, beside those tasks. Follow-ups and shards grow with it
     */
    record Load(int backlog, int tasksPerSecond, int tasks, int membersPerSecond) {
        Load withChosenRates() {
            return new Load(
                    backlog,
                    Integer.getInteger("faults.rate", tasksPerSecond),
                    tasks,
                    Integer.getInteger("faults.members", membersPerSecond));
        }
    }

    /** Each kind of fault once. */
    static Plan brief(Setup setup) {
        List<FaultKind> kinds = chosenKinds(setup);
        Timing timing = Timing.valueOf(System.getProperty("faults.timing", "SHORTENED"));
        return new Plan("short", setup, timing, kinds, kinds.size(), new Load(600, 600, 1_000, 32).withChosenRates());
    }

    static Plan full(Setup setup) {
        List<FaultKind> kinds = chosenKinds(setup);
        int faults = Integer.getInteger("faults.count", FULL_FAULTS);
        Load load = new Load(6_000, 1_500, 100_000 * faults / FULL_FAULTS, 100).withChosenRates();
        return new Plan("long", setup, Timing.SHORTENED, kinds, faults, load);
    }

    /** The faults whose recovery depends on the lease, once each. */
    static Plan atDefaultLease(Setup setup) {
        List<FaultKind> kinds = Stream.of(
                        FaultKind.KILL_WORKER, FaultKind.FREEZE_WORKER, FaultKind.KILL_SERVER, FaultKind.KILL_MASTER)
                .filter(setup.faults()::contains)
                .toList();
        return new Plan(
                "default-lease", setup, Timing.DEFAULT, kinds, kinds.size(), new Load(3_000, 1_500, 1_000, 100));
    }

    private static List<FaultKind> chosenKinds(Setup setup) {
        String chosen = System.getProperty("faults.kinds", "");
        List<FaultKind> kinds = chosen.isEmpty()
                ? setup.faults()
                : Stream.of(chosen.split(",", -1))
                        .map(FaultKind::valueOf)
                        .filter(setup.faults()::contains)
                        .toList();
        if (kinds.isEmpty()) {
            throw new IllegalArgumentException("faults.kinds names none of " + setup.faults());
        }
        return kinds;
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
