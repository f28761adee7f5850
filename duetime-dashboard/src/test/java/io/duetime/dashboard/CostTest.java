package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.Recurrence;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.WorkCalendar;
import io.duetime.Worker;
import io.duetime.dashboard.internal.api.Route;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.Resp;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;

/** A page must cost Redis the same however many tasks there are. */
class CostTest {
    /** Reads of single entries, of counts that take O(log n) at most, and of what does not grow with tasks. */
    private static final Pattern BOUNDED = Pattern.compile(String.join(
            "|",
            "(?i)(evalsha|eval|time|get|hget|hmget|hexists|hstrlen|hlen|exists|lindex|llen|zcard|zcount|zlexcount|zscore)( .*)?",
            "zrangebyscore .* limit 0 \\d+",
            "zrange .* bylex limit 0 \\d+",
            "zrange \\S+:\\+audit:\\S+ .* byscore rev limit 0 \\d+ withscores",
            "hgetall \\S+:meta",
            "zrange \\S+:\\+calendars:\\S+:names 0 -1",
            "sscan \\S+:(types|laterTypes) .*"));

    private static final Pattern SLICE = Pattern.compile("(?i)z(?:rev)?range \\S+ (\\d+) (\\d+)(?: withscores)?");

    private static final TaskType<String> MEMBERS = TaskType.of("members", String.class);

    @AutoClose
    static final RedisServer REDIS = RedisServer.start();

    @AutoClose("shutdown")
    final RedissonClient redisson = REDIS.newClient();

    @AutoClose
    final Served served = new Served(new Shop(Duetime.builder(redisson)), Served.OPEN);

    private final TaskQueue<String> hooks =
            served.shop.duetime.queue(TaskType.of("hooks", String.class).fairGroups());

    private int scheduled;
    private String deadKey;
    private Map<String, Object> withHistory;

    @Test
    void twentyTimesTheTasksCostTheSameCommands() {
        assertSameCommandsWith(20_000);
    }

    @Test
    @Tag("long")
    void aMillionTasksCostTheSameCommands() {
        assertSameCommandsWith(1_000_000);
    }

    private void assertSameCommandsWith(int tasks) {
        withHistory = Chronicled.completed(served.shop, "payload");
        deadKey = served.shop.dead("dead", "payload", "error");
        served.shop.orders.schedules().put("nightly", Recurrence.every(Duration.ofDays(1)), "report");
        served.shop.duetime.calendars().put("nightly", WorkCalendar.mondayToFriday());
        served.shop.duetime.batch("t500").add(MEMBERS, Task.of("payload")).submit();
        served.shop.duetime.workers().forEach(Worker::close);
        await().until(() -> !served.api.get("/api/history").each("time").isEmpty());

        fillTo(1000);
        readEverything();
        List<String> few = commandsOf(this::readEverything);
        fillTo(tasks);
        List<String> many = commandsOf(this::readEverything);

        assertThat(served.shop.stats().waiting()).isEqualTo(tasks);
        assertThat(shapes(many)).isNotEmpty().isEqualTo(shapes(few));
        assertThat(many).allMatch(CostTest::isBounded);
    }

    private static boolean isBounded(String monitored) {
        String command = monitored.replace("\"", "");
        Matcher slice = SLICE.matcher(command);
        // Searches go through the keys of the dead and through the schedules in larger steps, up to limits of their
        // own.
        int longest = command.matches("\\S+ \\S+:dead .*") ? 1000 : command.matches("\\S+ \\S+:names .*") ? 200 : 100;
        return slice.matches()
                ? Long.parseLong(slice.group(2)) - Long.parseLong(slice.group(1)) <= longest
                : BOUNDED.matcher(command).matches();
    }

    private void fillTo(int total) {
        while (scheduled < total) {
            int from = scheduled;
            scheduled = Math.min(total, from + 10_000);
            served.shop.orders.scheduleAll(IntStream.range(from, scheduled)
                    .mapToObj(i -> Task.of("payload").id("t" + i).after(Duration.ofMillis(60L * i)))
                    .toList());
            // Of one in ten, half are in one growing group, and the others each in a group of their own.
            hooks.scheduleAll(IntStream.range(from / 10, scheduled / 10)
                    .mapToObj(i -> Task.of("payload").id("t" + i).group(i % 2 == 0 ? "big" : "g" + i))
                    .toList());
        }
    }

    private void readEverything() {
        Map<String, Object> values = Map.of("type", TYPE, "id", "t500", "key", deadKey, "name", "nightly");
        Map<String, Object> inGroup = Map.of("type", "hooks", "group", "big", "limit", 20);
        served.api
                .get("/api/tasks", "type", "hooks", "group", "big", "limit", 20)
                .ok();
        for (Route route : served.dashboard.routes()) {
            if (route.method().equals("GET") && route.path().startsWith("/api/")) {
                boolean ofGroups = route.path().startsWith("/api/groups");
                assertThat(served.api
                                .call(route, ofGroups ? inGroup : Chronicled.concerns(route) ? withHistory : values)
                                .status())
                        .isEqualTo(200);
            }
        }
        String cursor = served.api.get("/api/tasks", "type", TYPE).at("/next");
        assertThat(served.api.get("/api/tasks", "type", TYPE, "cursor", cursor).each("id"))
                .hasSize(50);
        Stream.of(TaskState.values())
                .forEach(state -> served.api
                        .get("/api/tasks", "type", TYPE, "state", state)
                        .ok());
    }

    /** Returns what Redis ran meanwhile, inside scripts too. */
    private static List<String> commandsOf(Runnable work) {
        try (Resp monitor = REDIS.connect()) {
            monitor.call("MONITOR");
            work.run();
            REDIS.call("ECHO", "end");
            return Stream.generate(() -> monitor.read().text().split("] ", 2)[1])
                    .takeWhile(command -> !command.equals("\"ECHO\" \"end\""))
                    .filter(command -> !command.equals("\"PING\""))
                    .toList();
        }
    }

    /** Returns each command's name and number of arguments. */
    private static List<String> shapes(List<String> commands) {
        return commands.stream()
                .map(command -> command.split("\" \"", -1))
                .map(words -> words[0] + " " + words.length)
                .sorted()
                .toList();
    }
}
