package io.duetime.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.testsupport.LeastAcl;
import io.duetime.testsupport.SharedRedis;
import io.duetime.testsupport.TestClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.redisson.api.RMap;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.KeysScanOptions;
import org.redisson.client.codec.StringCodec;

/** The alerts and meters of batches and follow-ups. */
class BatchMonitorTest {
    private static final TaskType<String> ACCOUNT = TaskType.of("account", String.class);
    private static final TaskType<String> REPORT = TaskType.of("report", String.class);

    @AutoClose
    static final LeastAcl REDIS = LeastAcl.start("+srem");

    private final TestClock clock = new TestClock();
    private final BlockingQueue<Alert> alerts = new LinkedBlockingQueue<>();
    private final MeterRegistry registry = new SimpleMeterRegistry();
    private Duetime duetime;
    private Monitor monitor;

    @AfterEach
    void nothingWasDenied() {
        monitor.close();
        duetime.close();
        assertThat(REDIS.denied()).isEmpty();
    }

    @Test
    void membersWithNoWorkerAlertBeforeTheyAreDueButNotAtOnce() throws InterruptedException {
        start(REDIS.client());
        submit("settle-1", Task.of("a").after(Duration.ofDays(1)));
        monitor.sampleNow();
        sampleAfter(Duration.ofSeconds(2));

        Alert alert = alerts.take();
        assertThat(alert.toString())
                .startsWith("FIRING BATCH_NO_WORKER")
                .contains("/account", "batches that wait for one: 1, such as settle-1");
        assertThat(alert.at()).isEqualTo(clock.instant());

        handle(ACCOUNT);
        monitor.sampleNow();
        assertThat(alerts.take().toString()).startsWith("RESOLVED BATCH_NO_WORKER");
    }

    @Test
    void aFinalStepWithNoWorkerAlertsOnceItsTimeHasCome() throws InterruptedException {
        start(REDIS.client());
        submit("settle-1", Task.of("a"));
        handle(ACCOUNT);
        monitor.sampleNow();
        sampleAfter(Duration.ofSeconds(2));
        runDue();
        monitor.sampleNow();
        sampleAfter(Duration.ofSeconds(2));

        Alert alert = alerts.take();
        assertThat(alert.toString()).startsWith("FIRING BATCH_NO_WORKER").contains("/report", "settle-1");
        assertThat(alert.at()).isEqualTo(clock.instant());
        assertThat(gauge("duetime.batches", "state", "finishing")).isEqualTo(1);

        handle(REPORT);
        runDue();
        monitor.sampleNow();
        assertThat(alerts.take().toString()).startsWith("RESOLVED BATCH_NO_WORKER");
        assertThat(gauge("duetime.batches", "state", "finishing")).isZero();
    }

    @Test
    void metersAppearWithTheFirstBatchAndCountOverPages() {
        start(REDIS.client());
        duetime.queue(ACCOUNT).schedule(Task.of("no member"));
        monitor.sampleNow();
        assertThat(registry.getMeters())
                .noneMatch(meter -> meter.getId().getName().contains("batches"));

        for (int night = 0; night < 101; night++) {
            duetime.batch("settle-" + night)
                    .add(ACCOUNT, List.of(Task.of("a"), Task.of("b")))
                    .submit();
        }
        sampleAfter(Duration.ofSeconds(3));

        assertThat(Stream.of("open", "running").map(state -> gauge("duetime.batches", "state", state)))
                .containsExactly(0.0, 101.0);
        assertThat(gauge("duetime.batches.age")).isEqualTo(3);
        assertThat(gauge("duetime.batches.waiting", "type", "account")).isEqualTo(101);
        assertThat(gauge("duetime.batches.members.unfinished", "type", "account"))
                .isEqualTo(202);
        assertThat(registry.getMeters())
                .flatMap(meter -> meter.getId().getTags())
                .map(Tag::getValue)
                .noneMatch(value -> value.startsWith("settle"));
    }

    @Test
    void aFollowUpThatItsTargetRefusesAlertsUntilItHasArrived() throws InterruptedException {
        start(SharedRedis.redisson());
        duetime.queue(REPORT).schedule(Task.of("earlier").id("r"));
        RMap<String, String> target = metaOf("report");
        String layout = target.get("layout");
        duetime.queue(ACCOUNT).schedule(Task.of("a"));
        duetime.worker()
                .handle(ACCOUNT, (text, context) -> {
                    context.followWith(REPORT, Task.of(text).id("r"));
                    target.put("layout", "1 1 99"); // As if a later release had raised it.
                })
                .start();
        runDue();
        sampleAfter(Duration.ofSeconds(2));

        assertThat(alerts.take().toString())
                .startsWith("FIRING LATE_RELAY")
                .contains("/account", ": 1, the oldest for 2 s; live workers: 1");
        assertThat(gauge("duetime.relay.waiting", "type", "account")).isEqualTo(1);
        assertThat(gauge("duetime.relay.age", "type", "account")).isEqualTo(2);

        target.put("layout", layout);
        runDue();
        monitor.sampleNow();
        assertThat(alerts.take().toString()).startsWith("RESOLVED LATE_RELAY");
        assertThat(registry.get("duetime.follow.up.clashes")
                        .tag("type", "report")
                        .functionCounter()
                        .count())
                .isEqualTo(1);
    }

    private void start(RedissonClient redisson) {
        duetime = Duetime.builder(redisson)
                .namespace(SharedRedis.namespace())
                .testClock(clock)
                .manualRuns()
                .build();
        monitor = Monitor.builder(duetime, redisson)
                .interval(Duration.ofHours(1))
                .lateAfter(Duration.ofSeconds(1))
                .meters(Meters.of(registry, duetime.namespace()))
                .listener(alert -> {
                    if (List.of("BATCH_NO_WORKER", "LATE_RELAY").contains(alert.kind())) {
                        alerts.add(alert);
                    }
                })
                .start();
    }

    private RMap<String, String> metaOf(String type) {
        RedissonClient redisson = SharedRedis.redisson();
        String key = redisson.getKeys()
                .getKeysStream(KeysScanOptions.defaults().pattern("*" + duetime.namespace() + "*" + type + "*meta"))
                .findFirst()
                .orElseThrow();
        return redisson.getMap(key, StringCodec.INSTANCE);
    }

    private void submit(String id, Task<String> member) {
        duetime.batch(id).add(ACCOUNT, member).then(REPORT, Task.of(id)).submit();
    }

    private void handle(TaskType<String> type) {
        duetime.worker().handle(type, (text, context) -> {}).start();
    }

    private void runDue() {
        duetime.runDue(Duration.ofSeconds(60));
    }

    private void sampleAfter(Duration time) {
        clock.advance(time);
        monitor.sampleNow();
    }

    private double gauge(String name, String... tags) {
        return registry.get(name).tags(tags).gauge().value();
    }
}
