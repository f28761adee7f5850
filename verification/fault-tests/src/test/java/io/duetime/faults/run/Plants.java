package io.duetime.faults.run;

import static org.awaitility.Awaitility.await;

import io.duetime.Limits;
import io.duetime.Task;
import io.duetime.TaskGroup;
import io.duetime.testsupport.RedisServer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Real faults for the checker to find, made behind the backs of the product and the journals, on one server. */
final class Plants {
    private static final Job QUICK = new Job(1, 0, false);
    private static final Duration FAR_AHEAD = Duration.ofHours(1);

    private final FaultRun.Scene scene;
    private final RedisServer server;

    private Plants(FaultRun.Scene scene) {
        this.scene = scene;
        this.server = scene.topology().masters().get(0);
    }

    static void plantAll(FaultRun.Scene scene) throws SQLException {
        Plants plants = new Plants(scene);
        plants.deleteAWaitingTask();
        plants.bringATaskForward();
        plants.swapTwoOrderedTasks();
        plants.raiseAGroupsLimits();
        plants.leaveALargeKey();
        plants.leakInAProducer();
        scene.outbox().plantLoss();
    }

    private void deleteAWaitingTask() {
        String id = "planted-lost";
        scene.producer().schedule(Task.of(QUICK).id(id).after(FAR_AHEAD));
        server.call("HDEL", keyOf(id, "bodies"), id);
        server.call("ZREM", keyOf(id, "due"), id);
    }

    private void bringATaskForward() {
        String id = "planted-early";
        scene.producer().schedule(Task.of(QUICK).id(id).after(FAR_AHEAD));
        server.call("ZADD", keyOf(id, "due"), Micros.now(), id);
    }

    /** The checker takes the versions for the order of scheduling. */
    private void swapTwoOrderedTasks() {
        String group = JobType.ORDERED.prefix() + "planted";
        scene.producer().scheduleAll(List.of(inGroup(group, new Job(2, 0, false)), inGroup(group, QUICK)));
    }

    private void raiseAGroupsLimits() {
        String group = JobType.FAIR.prefix() + "planted";
        TaskGroup<Job> rules = scene.duetime().queue(JobType.FAIR.type()).group(group);
        rules.limits(Limits.none().rate(100, JobType.GROUP_RATE_WINDOW).concurrency(100));
        scene.producer()
                .scheduleAll(IntStream.range(0, 2 * JobType.GROUP_RATE)
                        .mapToObj(version -> inGroup(group, new Job(version, 300, false)))
                        .toList());
        await().until(() -> rules.counts().waiting() == 0);
        rules.resetLimits();
    }

    private void leaveALargeKey() {
        server.call("SET", "planted", "x".repeat(1 << 20));
    }

    private void leakInAProducer() {
        scene.fleet().members().stream()
                .filter(member -> member.role() == Member.Role.PRODUCER)
                .findFirst()
                .orElseThrow()
                .jvm()
                .send(Heap.HOARD);
    }

    private static Task<Job> inGroup(String group, Job job) {
        return Task.of(job).id(group + "@" + job.version()).group(group);
    }

    /** A key of the partition of a plain task. */
    private String keyOf(String id, String name) {
        String meta = server.call(
                        "KEYS", "*:" + JobType.PLAIN.type().name() + ":" + JobType.partitionOf(id) + ":*:meta")
                .texts()
                .get(0);
        return meta.substring(0, meta.lastIndexOf(':') + 1) + name;
    }
}
