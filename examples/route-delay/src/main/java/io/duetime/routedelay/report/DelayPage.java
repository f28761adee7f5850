package io.duetime.routedelay.report;

import io.duetime.routedelay.analysis.Cause;
import io.duetime.routedelay.analysis.TripDelay;
import io.duetime.routedelay.fleet.Fleet;
import io.duetime.routedelay.tasks.DailyReportJob;
import io.duetime.routedelay.tasks.Results;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.redisson.client.RedisException;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

/** Delay by route and cause, with the trips under way as they were last refreshed. */
@Controller
class DelayPage {
    private final Results results;
    private final DailyReportJob daily;
    private final Fleet fleet;
    private final boolean simulated;

    DelayPage(
            Results results, DailyReportJob daily, Fleet fleet, @Value("${route-delay.simulated}") boolean simulated) {
        this.results = results;
        this.daily = daily;
        this.fleet = fleet;
        this.simulated = simulated;
    }

    @GetMapping("/")
    ModelAndView show(HttpServletResponse response) {
        response.setHeader("Content-Security-Policy", "default-src 'none'; style-src 'self' 'unsafe-inline'");
        boolean replaying = !results.reportedDays().containsAll(daily.days());
        List<TripDelay> finished = results.finished();
        List<TripDelay> underWay = results.underWay();
        List<TripDelay> trips =
                Stream.concat(finished.stream(), underWay.stream()).toList();
        return new ModelAndView(
                "delays",
                Map.of(
                        "chart", Chart.of(trips),
                        "tables", DelayTable.of(trips, fleet.spansDays()),
                        "days", fleet.describeDays(),
                        "causes", Cause.values(),
                        "finished", finished.size(),
                        "underWay", underWay.size(),
                        "replaying", replaying,
                        "simulated", simulated));
    }

    @ExceptionHandler(RedisException.class)
    ModelAndView showThatRedisIsAway() {
        return new ModelAndView("redis-away", HttpStatus.SERVICE_UNAVAILABLE);
    }
}
