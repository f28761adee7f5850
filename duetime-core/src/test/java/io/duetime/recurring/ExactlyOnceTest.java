package io.duetime.recurring;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.Admin;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.ScheduleInfo;
import io.duetime.Schedules;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.TypeStats.Total;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.Clients;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExactlyOnceTest {
    private static final TaskType<String> REFRESH =
            TaskType.of("refresh", String.class).partitions(2);
    private static final int SCHEDULES = 1000;
    private static final int TIMES = 4;

    @RegisterExtension
    final Fixture fixture = new Fixture();

    @Test
    void threeJvmsOfWhichOneIsKilledCreateEachOccurrenceOnce() {
        String address = SharedRedis.server().address();
        try (Duetime duetime = fixture.live();
                ChildJvm doomed = ChildJvm.start(Node.class, address, fixture.namespace);
                ChildJvm second = ChildJvm.start(Node.class, address, fixture.namespace);
                ChildJvm third = ChildJvm.start(Node.class, address, fixture.namespace)) {
            List<ChildJvm> nodes = List.of(doomed, second, third);
            nodes.forEach(node -> node.awaitLine("ready"));
            Admin admin = duetime.admin();
            List<String> names =
                    IntStream.range(0, SCHEDULES).mapToObj(i -> "route-" + i).toList();
            Schedules<String> schedules = duetime.queue(REFRESH).schedules();
            admin.pause(REFRESH.name());
            // Tried again with more time if the machine is so slow that the start passes during the put.
            AtomicLong lead = new AtomicLong(2);
            long start = await().atMost(PATIENCE)
                    .until(
                            () -> putStartingAt(admin.now().plusSeconds(lead.getAndIncrement()), schedules, names),
                            time -> time.isAfter(admin.now()))
                    .getEpochSecond();
            admin.resume(REFRESH.name());

            doomed.awaitLine("ran ");
            await().atMost(PATIENCE).until(() -> admin.stats(REFRESH.name()).total(Total.SCHEDULED) > SCHEDULES);
            doomed.kill();
            await().atMost(PATIENCE)
                    .until(() -> admin.stats(REFRESH.name()).total(Total.COMPLETED) >= TIMES * SCHEDULES);
            nodes.forEach(ChildJvm::kill);

            List<Run> runs = nodes.stream()
                    .flatMap(node -> node.lines().stream())
                    .filter(line -> line.startsWith("ran "))
                    .map(Run::parse)
                    .toList();
            Map<String, List<Long>> seconds = runs.stream()
                    .distinct()
                    .collect(
                            Collectors.groupingBy(Run::schedule, Collectors.mapping(Run::second, Collectors.toList())));
            List<Long> expected = LongStream.range(start, start + TIMES).boxed().toList();
            assertThat(schedules.list(null, SCHEDULES).items())
                    .hasSize(SCHEDULES)
                    .allSatisfy(schedule -> {
                        assertThat(seconds.get(schedule.name())).containsExactlyInAnyOrderElementsOf(expected);
                        assertThat(schedule.occurrences()).isEqualTo(TIMES);
                        assertThat(schedule.state()).isEqualTo(ScheduleInfo.State.ENDED);
                    });
            TypeStats stats = admin.stats(REFRESH.name());
            assertThat(stats.total(Total.SCHEDULED)).isEqualTo(TIMES * SCHEDULES);
            assertThat(runs).hasSizeLessThanOrEqualTo(TIMES * SCHEDULES + (int) stats.total(Total.LOST_LEASES));
        }
    }

    private static Instant putStartingAt(Instant time, Schedules<String> schedules, List<String> names) {
        Instant start = Instant.ofEpochSecond(time.getEpochSecond());
        Recurrence eachSecond = Recurrence.cron("* * * * * *", ZoneOffset.UTC)
                .startingAt(start)
                .endingAt(start.plusSeconds(TIMES - 1))
                .catchUp(TIMES);
        schedules.putAll(names.stream()
                .map(name -> Schedule.of(name, eachSecond.overlap(Recurrence.Overlap.ALLOW), name))
                .toList());
        return start;
    }

    private record Run(String schedule, long second, String id) {
        static Run parse(String line) {
            String[] words = line.split(" ", -1);
            return new Run(words[1], Long.parseLong(words[2]), words[3]);
        }
    }

    static final class Node {
        public static void main(String[] arguments) {
            Duetime.builder(Clients.connect(arguments[0]))
                    .namespace(arguments[1])
                    .build()
                    .worker()
                    .handle(
                            REFRESH,
                            HandlerOptions.defaults().lease(Duration.ofSeconds(2)),
                            (name, context) -> System.out.println(
                                    "ran " + name + " " + context.dueAt().getEpochSecond() + " " + context.id()))
                    .start();
            System.out.println("ready");
        }
    }
}
