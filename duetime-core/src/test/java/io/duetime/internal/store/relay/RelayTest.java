package io.duetime.internal.store.relay;

import static io.duetime.fixture.Fixture.PATIENCE;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.PayloadCodec;
import io.duetime.RelayStats;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.HandWorker;
import io.duetime.fixture.RawPartition;
import io.duetime.internal.followups.FollowUpList;
import io.duetime.internal.followups.FollowUps;
import io.duetime.internal.payload.PayloadCheck;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.relay.Routes.Lease;
import io.duetime.internal.store.relay.Routes.Outcome;
import io.duetime.internal.store.transport.StoreSettings;
import io.duetime.internal.store.turns.Report;
import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Micros;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Takes the relay's steps by hand, so that a relayer can stop after any of them. */
class RelayTest {
    private static final TaskType<String> PAY = TaskType.of("pay", String.class).codec(PayloadCodec.text());
    private static final TaskType<String> SHIP =
            TaskType.of("ship", String.class).codec(PayloadCodec.text());
    private static final TaskType<String> MAIL =
            TaskType.of("mail", String.class).codec(PayloadCodec.text());

    enum CutOff {
        AFTER_THE_COMPLETION,
        AFTER_THE_LEASE,
        AFTER_THE_DELIVERY,
        AFTER_THE_REPORT,
        AFTER_THE_CLOSING_DELIVERY
    }

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Duetime duetime = fixture.manual();
    private final Store store = new Store(
            SharedRedis.redisson(), new StoreSettings(fixture.namespace, PATIENCE, 0, Duration.ZERO, fixture.clock));
    private final Partition source = store.type(PAY).open(Needs.NONE).join().get(0);
    private final Routes routes = new Routes(source);
    private final TaskCourier courier = new TaskCourier(store);
    private final HandWorker worker = new HandWorker(SharedRedis.redisson(), fixture, PAY, HandlerOptions.defaults());
    private final List<String> shipped = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @EnumSource
    void anotherWorkerFinishesAndTheTaskRunsOnce(CutOff cutOff) {
        startShipping();
        post(SHIP, "a");
        if (cutOff != CutOff.AFTER_THE_COMPLETION) {
            Lease lease = take();
            if (cutOff != CutOff.AFTER_THE_LEASE) {
                courier.deliver(lease.delivery()).join();
            }
            if (cutOff.compareTo(CutOff.AFTER_THE_REPORT) >= 0) {
                acknowledge(lease);
            }
            if (cutOff == CutOff.AFTER_THE_CLOSING_DELIVERY) {
                fixture.clock.advance(ofMinutes(1));
                courier.deliver(take().delivery()).join();
            }
        }
        // If the task has arrived, it is long finished when the next relayer comes.
        fixture.advanceAndRun(duetime, ofDays(90));
        post(SHIP, "b");

        startRelaying();
        duetime.runDue(PATIENCE);
        fixture.advanceAndRun(duetime, ofMinutes(1));

        assertThat(shipped).containsExactlyInAnyOrder("a", "b");
        assertThat(raw(PAY).contentKeys()).isEmpty();
        assertThat(raw(SHIP).contentKeys()).isEmpty();
    }

    @Test
    void aFrozenRelayerChangesNothingWhenItWakes() {
        startShipping();
        post(SHIP, "a");
        Lease frozen = take();
        startRelaying();
        fixture.advanceAndRun(duetime, ofSeconds(5));
        assertThatThrownBy(courier.deliver(frozen.delivery())::join).hasCauseInstanceOf(TokenTooLow.class);

        fixture.advanceAndRun(duetime, ofMinutes(1));
        assertThat(raw(SHIP).contentKeys()).isEmpty();
        assertThatThrownBy(courier.deliver(frozen.delivery())::join).hasCauseInstanceOf(TokenTooLow.class);

        post(SHIP, "b");
        acknowledge(frozen);
        duetime.runDue(PATIENCE);
        assertThat(shipped).containsExactly("a", "b");
    }

    @Test
    void aDeliveryThatIsSentTwiceCountsOnce() {
        startShipping();
        post(SHIP, "a");
        Delivery delivery = take().delivery();
        for (int send = 0; send < 2; send++) {
            courier.deliver(delivery).join();
            duetime.runDue(PATIENCE);
        }

        assertThat(shipped).containsExactly("a");
    }

    @Test
    void aSourceThatLostItsStateAndWhoseClockIsBehindLosesNoTask() {
        startShipping();
        startRelaying();
        post(SHIP, "a");
        duetime.runDue(PATIENCE);
        raw(PAY).call("HDEL", "meta", "relayToken");
        raw(PAY).call("DEL", "routeStates");
        fixture.clock.advance(ofHours(-1));

        post(SHIP, "b");
        duetime.runDue(PATIENCE);
        fixture.advanceAndRun(duetime, ofSeconds(1));

        assertThat(shipped).containsExactly("a", "b");
    }

    @Test
    void aClockThatGoesBackDoesNotStrandARoute() {
        post(SHIP, "a");
        fixture.clock.advance(ofHours(-1));
        startRelaying();
        duetime.runDue(PATIENCE);

        assertThat(duetime.admin().stats("ship").waiting()).isEqualTo(1);
    }

    @Test
    void aTargetThatNeverAnswersHoldsUpNoOther() {
        post(MAIL, "stuck");
        post(SHIP, texts(100));
        post(SHIP, texts(100));
        post(SHIP, texts(100));
        CompletableFuture<Void> allShipped = new CompletableFuture<>();
        Courier partial = delivery -> delivery.target().endsWith("mail")
                ? new CompletableFuture<>()
                : courier.deliver(delivery).thenRun(() -> {
                    if (delivery.messages().size() == 50) {
                        allShipped.complete(null);
                    }
                });

        CompletableFuture<?> run = new Relay(Map.of(TaskCourier.KIND, partial)).run(source);

        assertThat(allShipped).succeedsWithin(PATIENCE);
        assertThat(duetime.admin().stats("ship").waiting()).isEqualTo(300);
        assertThat(run).isNotDone();
    }

    @Test
    void aTargetThatRefusesBacksOffAndShowsInTheCounts() {
        Instant posted = fixture.clock.instant();
        post(MAIL, "refused");
        raw(MAIL).call("HSET", "meta", "layout", "1 1 99");
        fixture.clock.advance(ofSeconds(1));
        post(SHIP, "a");
        startShipping();
        startRelaying();
        duetime.runDue(PATIENCE);

        assertThat(shipped).containsExactly("a");
        assertThat(stats().waiting()).isEqualTo(1);
        assertThat(stats().oldestPostedAt()).contains(posted);
        for (long millis : new long[] {250, 500, 1000, 2000, 4000, 8000, 16_000}) {
            assertThat(worker.turn(0, List.of()).waitFor(Relay.WAIT)).isEqualTo(millis * 1000);
            fixture.advanceAndRun(duetime, Duration.ofMillis(millis));
        }

        raw(MAIL).call("HSET", "meta", "layout", "1 1 1");
        fixture.advanceAndRun(duetime, ofSeconds(30));
        assertThat(duetime.admin().stats("mail").waiting()).isEqualTo(1);
        assertThat(stats().waiting()).isZero();
        assertThat(stats().oldestPostedAt()).isEmpty();
    }

    @Test
    void aDeliveryThatNoReplicaConfirmsIsNotAcknowledged() {
        post(SHIP, "a");
        Store confirming = new Store(
                SharedRedis.redisson(),
                new StoreSettings(fixture.namespace, PATIENCE, 1, Duration.ofMillis(50), fixture.clock));
        startShipping();

        Relay.of(confirming).run(source).join();
        duetime.runDue(PATIENCE);
        assertThat(stats().waiting()).isEqualTo(1);

        startRelaying();
        fixture.advanceAndRun(duetime, ofSeconds(1));
        assertThat(stats().waiting()).isZero();
        assertThat(shipped).containsExactly("a");
    }

    @Test
    void aDeliveryIsBoundedInBytes() {
        String large = "x".repeat(100_000);
        post(SHIP, large, large, large, large);

        assertThat(take().delivery().messages()).hasSize(3);
    }

    @Test
    void aKindFromALaterReleaseStaysForAWorkerThatKnowsIt() {
        post(SHIP, "a");
        new Relay(Map.of()).run(source).join();

        assertThat(stats().waiting()).isEqualTo(1);
    }

    @Test
    void aDamagedMessageHoldsUpNoOther() {
        post(SHIP, "a");
        raw(PAY).call("DEL", "messages");
        post(SHIP, "b");
        startShipping();
        startRelaying();
        duetime.runDue(PATIENCE);

        assertThat(shipped).containsExactly("b");
        assertThat(stats().waiting()).isZero();
    }

    @Test
    void aTargetThatWasMadeAnewWithAnotherCountGetsItsTasksByTheirIds() {
        post(SHIP.partitions(1), texts(20));
        raw(SHIP).call("DEL", "meta");
        fixture.manual().admin().create(SHIP.partitions(3));
        startRelaying();
        duetime.runDue(PATIENCE);

        assertThat(IntStream.range(0, 3)
                        .mapToLong(at ->
                                fixture.raw("ship", at).call("ZCARD", "due").number()))
                .allMatch(count -> count < 20);
        assertThat(duetime.admin().stats("ship").waiting()).isEqualTo(20);
    }

    /** Completes a task with these follow-ups, by a worker that then does not relay them. */
    private void post(TaskType<String> target, String... texts) {
        duetime.queue(PAY).schedule(Task.of("order"));
        Turns.Claim claim = worker.claim(1).get(0);
        Queues queues = new Queues(store, PayloadCodec.text(), new PayloadCheck(false), List.of(), List.of());
        FollowUpList list = new FollowUpList();
        for (String text : texts) {
            new FollowUps(queues, store.type(PAY), Needs.NONE).add(list, claim.id(), target, Task.of(text));
        }
        Report report = new Report(claim, Verdict.COMPLETED, 0, "", Micros.NONE).withFollowUps(list.close());
        var turn = worker.prepare(0, List.of(report));
        // The second send is that of a turn whose reply was lost.
        turn.get().join();
        turn.get().join();
    }

    private Lease take() {
        return routes.take(1).join().get(0);
    }

    private void acknowledge(Lease lease) {
        routes.report(lease, Outcome.DELIVERED_AND_MARKED, 0, 0).join();
    }

    private void startRelaying() {
        duetime.worker().handle(PAY, (text, context) -> {}).start();
    }

    private void startShipping() {
        duetime.worker().handle(SHIP, (text, context) -> shipped.add(text)).start();
    }

    private RelayStats stats() {
        return duetime.admin().stats("pay").relay().orElseThrow();
    }

    private RawPartition raw(TaskType<?> type) {
        return fixture.raw(type.name(), 0);
    }

    private static String[] texts(int count) {
        return IntStream.range(0, count).mapToObj(String::valueOf).toArray(String[]::new);
    }
}
