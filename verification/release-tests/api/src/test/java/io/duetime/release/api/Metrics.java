package io.duetime.release.api;

import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.WorkCalendar;
import io.duetime.jdbc.Outbox;
import io.duetime.jdbc.OutboxMeters;
import io.duetime.testsupport.SharedRedis;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.h2.jdbcx.JdbcDataSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** Uses each feature in a Spring Boot application, and reads the meters that it has registered. */
final class Metrics {
    private static final TaskType<String> TYPE = TaskType.of("metered", String.class);
    private static final TaskType<String> GROUPED =
            TaskType.of("grouped", String.class).fairGroups();

    private Metrics() {}

    @EnableAutoConfiguration
    static class Application {}

    /** Returns each meter with its kind and unit, from which exporters derive their names, and each of its tags. */
    static List<String> today() {
        List<String> lines = new ArrayList<>();
        new ApplicationContextRunner()
                .withUserConfiguration(Application.class)
                .withPropertyValues(
                        "spring.data.redis.url=" + SharedRedis.server().address(),
                        "duetime.namespace=metrics",
                        "duetime.monitor.interval=100ms")
                .run(context -> {
                    MeterRegistry registry = context.getBean(MeterRegistry.class);
                    useEachFeature(context.getBean(Duetime.class), registry);
                    runOneTask(context.getBean(Duetime.class), registry);
                    // Closing stops the sampler, so no meter is still being registered when they are read.
                    context.close();
                    registry.forEachMeter(meter -> describe(meter.getId(), lines));
                });
        return lines;
    }

    /** A feature's meters appear with its first use. */
    private static void useEachFeature(Duetime duetime, MeterRegistry registry) {
        Task<String> later = Task.of("later").after(Duration.ofDays(1));
        duetime.queue(TYPE.keepHistory(Duration.ofDays(1))).schedule(later.priority(1));
        duetime.admin().create(GROUPED);
        duetime.calendars().put("cn", WorkCalendar.mondayToFriday());
        duetime.batch("batch").add(TYPE, later).submit();
        JdbcDataSource database = new JdbcDataSource();
        database.setURL("jdbc:h2:mem:metrics;DB_CLOSE_DELAY=-1");
        try (Outbox outbox = Outbox.builder(duetime, database).createTable().start()) {
            OutboxMeters.of(outbox).bindTo(registry);
        }
    }

    private static void runOneTask(Duetime duetime, MeterRegistry registry) {
        duetime.worker()
                .handle(TYPE, (payload, run) -> run.followWith(GROUPED, Task.of("follow-up")))
                .onDead(TYPE, death -> {})
                .start();
        duetime.queue(TYPE).schedule(Task.of("payload"));
        duetime.runDue(Duration.ofMinutes(1));
        // A sample reads each type, the calendars and the batches at different moments.
        await("samples that have seen all of it")
                .atMost(Duration.ofMinutes(1))
                .until(() -> Stream.of("duetime.relay.waiting", "duetime.calendar.missing", "duetime.batches.waiting")
                                .allMatch(name -> registry.find(name).gauge() != null)
                        && registry
                                .find("duetime.tasks.scheduled")
                                .tag("type", GROUPED.name())
                                .functionCounters()
                                .stream()
                                .anyMatch(counter -> counter.count() > 0));
    }

    private static void describe(Meter.Id meter, List<String> lines) {
        if (meter.getName().startsWith("duetime.")) {
            String unit = Objects.requireNonNullElse(meter.getBaseUnit(), "");
            lines.add((meter.getName() + " " + meter.getType() + " " + unit).strip());
            for (Tag tag : meter.getTags()) {
                // An outbox's name ends with a random number.
                String value = tag.getValue().replaceFirst("@\\p{XDigit}+$", "@");
                lines.add(meter.getName() + " {" + tag.getKey() + "=" + value + "}");
            }
        }
    }
}
