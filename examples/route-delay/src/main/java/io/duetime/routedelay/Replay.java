package io.duetime.routedelay;

import io.duetime.Admin;
import io.duetime.Duetime;
import io.duetime.routedelay.analysis.Threshold;
import io.duetime.routedelay.analysis.Thresholds;
import io.duetime.routedelay.fleet.Fleet;
import io.duetime.routedelay.fleet.Trip;
import io.duetime.routedelay.report.Outcome;
import io.duetime.routedelay.report.TaskCounts;
import io.duetime.routedelay.tasks.DailyReportJob;
import io.duetime.routedelay.tasks.KillPoint;
import io.duetime.routedelay.tasks.RedisDelayQueueEnum;
import io.duetime.routedelay.tasks.ReplayClock;
import io.duetime.routedelay.tasks.Results;
import io.duetime.routedelay.tasks.RouteRefreshJob;
import io.duetime.routedelay.tasks.TrafficLookupJob;
import io.duetime.routedelay.tasks.TripCheckJob;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Component;

/** Submits each day's batch, and watches the workers until the daily reports are written. */
@Component
class Replay {
    private static final List<String> TYPES = List.of(
            TripCheckJob.NAME,
            TrafficLookupJob.NAME,
            RedisDelayQueueEnum.CAUSE_DIVISION.getQueueName(),
            DailyReportJob.NAME,
            RouteRefreshJob.NAME);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration PROGRESS_EVERY = Duration.ofSeconds(3);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final DateTimeFormatter DATE_AND_TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    private final Fleet fleet;
    private final Thresholds thresholds;
    private final Admin admin;
    private final DailyReportJob daily;
    private final RouteRefreshJob refresh;
    private final ReplayClock clock;
    private final Results results;
    private final KillPoint killPoint;
    private long progressShownAt;

    Replay(
            Fleet fleet,
            Thresholds thresholds,
            Duetime duetime,
            DailyReportJob daily,
            RouteRefreshJob refresh,
            ReplayClock clock,
            Results results,
            KillPoint killPoint) {
        this.fleet = fleet;
        this.thresholds = thresholds;
        this.admin = duetime.admin();
        this.daily = daily;
        this.refresh = refresh;
        this.clock = clock;
        this.results = results;
        this.killPoint = killPoint;
    }

    void start(Duration duration, boolean withKill) {
        long[] arrivals = fleet.trips().stream()
                .mapToLong(trip -> trip.plan().arrival())
                .sorted()
                .toArray();
        long first = Math.min(
                arrivals[0],
                fleet.trips().stream().mapToLong(Trip::firstSeen).min().orElseThrow());
        long silent = fleet.trips().stream().mapToLong(Trip::lastSeen).max().orElseThrow()
                + thresholds.get(Threshold.MAX_SILENCE_S);
        clock.start(first, Math.max(arrivals[arrivals.length - 1], silent) + TripCheckJob.RECHECK_SECONDS, duration);
        if (withKill) {
            killPoint.arm(arrivals[arrivals.length / 2]);
        }
        daily.days().forEach(daily::submit);
        refresh.start(fleet.routeIds());
    }

    Outcome watch(WorkerJvms workers) throws InterruptedException {
        progressShownAt = System.nanoTime();
        for (String day : daily.days()) {
            watchUntil(() -> daily.isOver(day), workers);
        }
        fleet.routeIds().forEach(refresh::pause);
        watchUntil(() -> TaskCounts.of(admin.stats(RouteRefreshJob.NAME)).unfinished() == 0, workers);
        return Outcome.of(fleet.trips().size(), results.reports(), taskCounts());
    }

    private void watchUntil(BooleanSupplier isDone, WorkerJvms workers) throws InterruptedException {
        while (!isDone.getAsBoolean()) {
            if (!workers.anyAlive()) {
                throw new IllegalStateException("both workers have ended");
            }
            killPoint
                    .victim()
                    .filter(workers::kill)
                    .ifPresent(pid -> say("killed worker " + pid + " with SIGKILL in the middle of a task"));
            if (System.nanoTime() - progressShownAt >= PROGRESS_EVERY.toNanos()) {
                progressShownAt = System.nanoTime();
                showProgress();
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    private void showProgress() {
        TaskCounts all = TaskCounts.sum(taskCounts());
        say(String.format(
                Locale.ROOT,
                "%4d of %d trips done, %3d under way, %5d tasks completed, %d re-run",
                daily.days().stream().mapToLong(daily::tripsDone).sum(),
                fleet.trips().size(),
                results.underWay().size(),
                all.completed(),
                all.rerun()));
    }

    private List<TaskCounts> taskCounts() {
        return TYPES.stream().map(admin::stats).map(TaskCounts::of).toList();
    }

    private void say(String text) {
        DateTimeFormatter format = fleet.spansDays() ? DATE_AND_TIME : TIME;
        System.out.println(
                "  " + format.format(Instant.ofEpochSecond(clock.now()).atZone(fleet.zone())) + "  " + text);
    }
}
