package io.duetime.benchmarks;

/**
 * How much a run measures.
 *
 * @param overdue tasks in a drain
 * @param stock tasks that are scheduled in bulk, weighed and cancelled among; also the number of schedules
 * @param burstMillis how long single calls are repeated
 * @param paceMillis how long the open-loop producer sends
 * @param backlog the larger of the two backlogs, of which the smaller is a tenth
 */
record Sizes(int rounds, int warmUpMillis, int overdue, int stock, int burstMillis, int paceMillis, int backlog) {
    static final Sizes FULL = new Sizes(3, 12_000, 200_000, 100_000, 1500, 5000, 10_000_000);
    static final Sizes QUICK = new Sizes(1, 8000, 40_000, 20_000, 1000, 3000, 1_000_000);
    static final Sizes SMOKE = new Sizes(1, 0, 1000, 1000, 100, 300, 10_000);

    Sizes withRounds(int count) {
        return new Sizes(count, warmUpMillis, overdue, stock, burstMillis, paceMillis, backlog);
    }

    Sizes forWarmUp() {
        return new Sizes(
                1,
                0,
                Math.min(overdue, 30_000),
                Math.min(stock, 10_000),
                Math.min(burstMillis, 1000),
                Math.min(paceMillis, 1000),
                0);
    }
}
