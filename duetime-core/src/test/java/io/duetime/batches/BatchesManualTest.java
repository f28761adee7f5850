package io.duetime.batches;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BatchInfo;
import io.duetime.Batches;
import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the samples of docs/batches.md. */
class BatchesManualTest {
    private static final TaskType<String> ACCOUNT = TaskType.of("account", String.class);
    private static final TaskType<String> REPORT = TaskType.of("report", String.class);
    private static final TaskType<String> ALERT = TaskType.of("alert", String.class);
    private static final TaskType<String> FOLDER = TaskType.of("folder", String.class);
    private static final TaskType<String> FILE = TaskType.of("file", String.class);
    private static final TaskType<String> INDEXED = TaskType.of("indexed", String.class);
    private static final TaskType<String> REGION = TaskType.of("region", String.class);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Duetime duetime = fixture.manual();
    private final List<String> done = new CopyOnWriteArrayList<>();
    private volatile String frozenAccount = "";

    @Test
    void reportsOnceAllAreSettled() {
        submit();

        assertThat(done).containsExactly("2030-01-31: settled 3 accounts");
    }

    @Test
    void replaysTheDead() {
        frozenAccount = "b";
        submit();
        frozenAccount = "";

        // sample: batch-manage
        Batches batches = duetime.batches();
        BatchInfo batch = batches.find("settle-2030-01-31").orElseThrow();
        String progress = batch.completed() + " of " + batch.total() + ", waiting for " + batch.waitsForTypes();

        for (Batches.DeadMember dead :
                batches.deadMembers(batch.id(), null, 100).items()) {
            duetime.admin().replayDead(dead.type(), dead.task().deadKey().orElseThrow());
        }
        // end sample
        duetime.runDue(PATIENCE);

        assertThat(progress).isEqualTo("2 of 3, waiting for []");
        assertThat(batches.find(batch.id()).orElseThrow().completed()).isEqualTo(3);
        assertThat(done).containsExactly("2030-01-31: some accounts are not settled");
    }

    @Test
    void stages() {
        duetime.worker()
                .handle(REGION, (region, context) -> send("region"))
                .handle(REPORT, (text, context) -> send(text))
                .start();
        // sample: batch-stages
        duetime.worker()
                .handle(FOLDER, (folder, context) -> context.addToBatch(FILE, filesIn(folder)))
                .handle(FILE, (file, context) -> index(file))
                .handle(
                        INDEXED,
                        (folder, context) -> context.batch("publish")
                                .add(REGION, List.of(Task.of("eu"), Task.of("us")))
                                .then(REPORT, Task.of("published"))
                                .submit())
                .start();

        duetime.batch("index-1")
                .add(FOLDER, Task.of("/docs"))
                .then(INDEXED, Task.of("/docs"))
                .submit();
        // end sample
        duetime.runDue(PATIENCE);

        assertThat(done).containsExactly("/docs/a", "region", "region", "published");
    }

    private void submit() {
        // sample: batch-submit
        duetime.batch("settle-2030-01-31")
                .add(ACCOUNT, unsettledAccounts().map(id -> Task.of(id).id("2030-01-31/" + id)))
                .then(REPORT, Task.of("2030-01-31"))
                .orElse(ALERT, Task.of("2030-01-31"))
                .submit();

        duetime.worker()
                .handle(ACCOUNT, (account, context) -> settle(account))
                .handle(REPORT, (day, context) -> {
                    BatchInfo batch = context.currentBatch().orElseThrow();
                    send(day + ": settled " + batch.completed() + " accounts");
                })
                .handle(ALERT, (day, context) -> send(day + ": some accounts are not settled"))
                .start();
        // end sample
        duetime.runDue(PATIENCE);
    }

    private static Stream<String> unsettledAccounts() {
        return Stream.of("a", "b", "c");
    }

    private static List<Task<String>> filesIn(String folder) {
        return List.of(Task.of(folder + "/a"));
    }

    private void settle(String account) {
        if (account.equals(frozenAccount)) {
            throw TaskSignal.giveUp("frozen");
        }
    }

    private void index(String file) {
        done.add(file);
    }

    private void send(String text) {
        done.add(text);
    }
}
