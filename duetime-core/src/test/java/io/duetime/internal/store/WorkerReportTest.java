package io.duetime.internal.store;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.TaskType;
import io.duetime.WorkerInfo;
import io.duetime.fixture.Fixture;
import io.duetime.internal.store.transport.StoreSettings;
import io.duetime.testsupport.SharedRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WorkerReportTest {
    private static final TaskType<String> TYPE = TaskType.of("mail", String.class);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Duetime duetime = fixture.live();
    private final Store store =
            new Store(SharedRedis.redisson(), new StoreSettings(fixture.namespace, PATIENCE, 0, Duration.ZERO, null));

    @AfterEach
    void closeStore() {
        store.close();
    }

    private void fellSilent(String worker, Duration ago) {
        store.registry()
                .report(worker, ThisProcess.describe(), Duration.ZERO, Map.of(), List.of(), ago.negated())
                .join();
    }

    @Test
    void namesTheHostTheProcessAndTheVersionOfThePom() throws IOException {
        duetime.worker().handle(TYPE, (text, context) -> {}).start();

        WorkerInfo worker = duetime.admin().workers().get(0);

        assertThat(worker.processId()).hasValue(ProcessHandle.current().pid());
        assertThat(worker.id()).contains("@" + worker.host().orElseThrow() + "-");
        assertThat(Files.readString(Path.of("pom.xml")))
                .contains("<version>" + worker.version().orElseThrow() + "</version>");
    }

    @Test
    void aSilentWorkerIsLostForAnHourAndOneThatStoppedIsNot() {
        fellSilent("long ago", Duration.ofMinutes(61));
        fellSilent("lately", Duration.ofMinutes(59));
        duetime.worker().handle(TYPE, (text, context) -> {}).start().close();
        String live =
                duetime.worker().handle(TYPE, (text, context) -> {}).start().id();

        assertThat(duetime.admin().workers()).extracting(WorkerInfo::id).containsExactly(live);
        assertThat(duetime.admin().lostWorkers()).extracting(WorkerInfo::id).containsExactly("lately");
    }

    @Test
    void onlyTheLatestTwoHundredLostWorkersAreKept() {
        for (int i = 0; i < 210; i++) {
            fellSilent("worker-" + i, Duration.ofSeconds(1));
        }
        assertThat(duetime.admin().lostWorkers())
                .hasSize(200)
                .first()
                .extracting(WorkerInfo::id)
                .isEqualTo("worker-209");

        store.registry().remove("any").join();
        String key = SharedRedis.server()
                .call("KEYS", "duetime:" + fixture.namespace + ":+registry:*:workers")
                .texts()
                .get(0);
        assertThat(SharedRedis.server().call("HLEN", key).number()).isEqualTo(200);
    }
}
