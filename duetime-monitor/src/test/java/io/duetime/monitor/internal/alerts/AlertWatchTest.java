package io.duetime.monitor.internal.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.monitor.internal.rules.Finding;
import io.duetime.monitor.internal.sample.Sample;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class AlertWatchTest {
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");
    private static final Sample SAMPLE = new Sample(List.of(), List.of(), null, null);

    private final String namespace = SharedRedis.namespace();
    private final List<Notice> announced = new CopyOnWriteArrayList<>();

    @Test
    void anInstanceWithAnOldSampleResolvesNothing() {
        watch(sample -> List.of(question("mail", NOON, Finding.wrong("late"))));
        watch(sample -> List.of(question("mail", NOON.minusSeconds(1), Finding.fine("fine"))));

        assertThat(announced).map(Notice::status).containsExactly("FIRING");
    }

    @Test
    void carriesOnFromTheStateThatRelease010Stored() {
        long firedAt = NOON.minusSeconds(60).toEpochMilli();
        SharedRedis.server()
                .call(
                        "HSET",
                        "duetime:" + namespace + ":+alerts:states",
                        "NO_WORKER:a%20b",
                        "1 " + firedAt + " " + firedAt + " 3 " + UUID.randomUUID());

        watch(sample -> List.of(question("a b", NOON, Finding.wrong("late"))));
        assertThat(announced).as("within the cool-down").isEmpty();
        watch(sample -> List.of(question("a b", NOON, Finding.fine("fine"))));
        assertThat(announced).map(Notice::status).containsExactly("RESOLVED");
    }

    @Test
    void whatWasStoredBeforeAFailureIsStillAnnounced() {
        assertThatThrownBy(() -> watch(sample -> List.of(question("mail", NOON, Finding.wrong("late"))), sample -> {
                    throw new IllegalStateException("Redis has gone");
                }))
                .hasMessage("Redis has gone");

        assertThat(announced).hasSize(1);
    }

    @Test
    void remembersMoreAlertsThanOneReadHolds() {
        List<String> fields =
                IntStream.range(0, 2001).mapToObj(i -> "NO_WORKER:" + i).toList();
        SharedRedis.server()
                .call(Stream.concat(
                                Stream.of("HSET", "duetime:" + namespace + ":+alerts:states"),
                                fields.stream().flatMap(field -> Stream.of(field, "1 0 0 0")))
                        .toArray());

        assertThat(new AlertLedger(SharedRedis.redisson(), namespace).read(fields))
                .containsOnlyKeys(fields);
    }

    private void watch(Questions... sources) {
        try (Courier courier = new Courier("test", announced::addAll)) {
            AlertLedger ledger = new AlertLedger(SharedRedis.redisson(), namespace);
            new AlertWatch(
                            ledger,
                            Duration.ofMinutes(15),
                            LoggerFactory.getLogger("alerts"),
                            List.of(sources),
                            List.of(courier))
                    .onSample(SAMPLE);
        }
    }

    private static Question question(String subject, Instant at, Finding finding) {
        return new Question("NO_WORKER", subject, at, last -> finding);
    }
}
