package io.duetime.routedelay.tasks;

import io.duetime.Duetime;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.Schedules;
import io.duetime.TaskType;
import io.duetime.routedelay.analysis.Ledger;
import io.duetime.routedelay.analysis.TrafficSource;
import io.duetime.spring.TaskHandler;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** One schedule per route refreshes the delay and causes of its trips under way, with one traffic look-up. */
@Component
public class RouteRefreshJob {
    public static final String NAME = "route-refresh";

    private static final Duration PERIOD = Duration.ofSeconds(1);

    private final Schedules<String> schedules;
    private final Analyst analyst;
    private final TrafficSource traffic;
    private final ReplayClock clock;
    private final Results results;

    RouteRefreshJob(Duetime duetime, Analyst analyst, TrafficSource traffic, ReplayClock clock, Results results) {
        this.schedules = duetime.queue(TaskType.of(NAME, String.class)).schedules();
        this.analyst = analyst;
        this.traffic = traffic;
        this.clock = clock;
        this.results = results;
    }

    public void start(Collection<String> routeIds) {
        Recurrence recurrence = Recurrence.every(PERIOD).spread(PERIOD);
        schedules.putAll(
                routeIds.stream().map(id -> Schedule.of(id, recurrence, id)).toList());
    }

    public void pause(String routeId) {
        schedules.pause(routeId);
    }

    @TaskHandler(NAME)
    public void refresh(String routeId) {
        List<Ledger> ledgers = analyst.underWay(routeId, clock.now());
        List<Long> losses = traffic.lookUp(ledgers.stream().map(Ledger::drive).toList());
        results.putUnderWay(
                routeId,
                IntStream.range(0, ledgers.size())
                        .mapToObj(i -> ledgers.get(i).divide(losses.get(i)))
                        .toList());
    }
}
