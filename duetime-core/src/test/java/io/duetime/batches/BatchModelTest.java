package io.duetime.batches;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.duetime.BatchBuilder;
import io.duetime.BatchClosedException;
import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.PayloadCodec;
import io.duetime.StoreException;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.batches.BatchModel.Member;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Scenario;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random changes to batches, each followed by a comparison with {@link BatchModel}. Members are due in the far future,
 * and run only when a change brings one forward. Every run asks for a follow-up, which only a completion may bring.
 * {@code -Dmodel.seed=N} and {@code -Dmodel.changes=N} give other and longer runs.
 */
class BatchModelTest {
    private static final TaskType<String> SINGLE = text("single");
    private static final TaskType<String> SPREAD = text("spread").partitions(3);
    private static final TaskType<String> STEP = text("step");
    private static final TaskType<String> FOLLOW_UP = text("follow-up");

    private static final Duration FAR = ofDays(100);
    /** Longer than the time between two looks at the agenda. */
    private static final Duration TIME_PER_CHANGE = ofSeconds(6);

    private static final Duration SUBMIT_WITHIN = ofSeconds(45);
    private static final String HELD_ID = "held";

    private enum Ending {
        COMPLETE,
        COMPLETE_WITH_A_CLASH,
        RETRY,
        GIVE_UP,
        CANCEL_ITSELF
    }

    private record Run(Ending ending, boolean addsMember) {}

    private record Draft(String id, List<String> members, boolean thenAfterReplays, Instant deadline) {}

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Scenario byHand =
            new Scenario(fixture, SINGLE).withOptions(HandlerOptions.defaults().maxLostWorkers(100));
    private final Duetime duetime = byHand.duetime;
    private final Line line = new Line(SharedRedis.redisson());
    private final Duetime mortal =
            fixture.on(line.client, builder -> builder.testClock(fixture.clock).manualRuns());

    private final Map<String, BatchModel> models = new LinkedHashMap<>();
    private final List<Draft> drafts = new ArrayList<>();
    private final List<String> earnedFollowUps = new ArrayList<>();
    private final Map<String, Run> nextRuns = new ConcurrentHashMap<>();
    private final Queue<String> steps = new ConcurrentLinkedQueue<>();
    private final Queue<String> followUps = new ConcurrentLinkedQueue<>();
    /** Members that the planned runs will add. They cannot be chosen until then. */
    private final List<String> added = new ArrayList<>();

    private long clashes;
    private Random random;

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void countsStepsAndFollowUpsAgreeWithTheModel(int seed) {
        random = new Random(seed + Long.getLong("model.seed", 0));
        startWorkers();
        duetime.queue(FOLLOW_UP).schedule(far(HELD_ID));

        for (int change = 0; change < Integer.getInteger("model.changes", 100); change++) {
            change();
            letWorkersActAndCompare("after change " + change);
        }
        assertThat(earnedFollowUps).isNotEmpty();
        assertThat(steps).anyMatch(step -> step.endsWith("then")).anyMatch(step -> step.endsWith("orElse"));

        models.keySet().forEach(this::cancelBatch);
        loseWorkers();
        letWorkersActAndCompare("at the end");
        fixture.advanceAndRun(duetime, ofDays(8));
        assertThat(new Rig(fixture, duetime).keysOfBatches(SharedRedis.server()))
                .isEmpty();
    }

    private void change() {
        switch (random.nextInt(24)) {
            case 0, 1, 2 -> submitNew();
            case 3, 4 -> anyOf(latestDrafts()).ifPresent(this::submit);
            case 5 -> anyOf(latestDrafts()).ifPresent(draft -> cancelBatch(draft.id()));
            case 6 -> anyMember(Member.WAITING, Member.RUNNING).ifPresent(this::cancelMember);
            case 7 -> anyMember(Member.WAITING).ifPresent(this::replace);
            case 8, 9 -> anyMember(Member.DEAD).ifPresent(this::replayOrDelete);
            case 10, 11 ->
                anyMember(Member.WAITING)
                        .filter(id -> typeOf(id).equals(SINGLE))
                        .ifPresent(this::claimAndHold);
            case 12 -> loseWorkers();
            default -> {
                // Several at once, so that one turn ends members of several batches.
                for (int i = random.nextInt(3); i >= 0; i--) {
                    anyMember(Member.WAITING)
                            .filter(id -> !nextRuns.containsKey(id))
                            .ifPresent(this::run);
                }
            }
        }
    }

    private void submitNew() {
        String id = "b" + drafts.size();
        List<String> members = IntStream.range(0, random.nextInt(6))
                .mapToObj(n -> id + "/" + (random.nextBoolean() ? SINGLE : SPREAD).name() + n)
                .toList();
        Draft draft = new Draft(
                id, members, random.nextBoolean(), fixture.clock.instant().plus(SUBMIT_WITHIN));
        if (random.nextInt(3) == 0) {
            submitAndBeCutOff(draft);
            return;
        }
        BatchModel model = open(draft);
        anyOf(members).filter(member -> random.nextInt(6) == 0).ifPresent(taken -> {
            queueOf(taken).schedule(far(taken));
            model.members.put(taken, Member.CANCELLED);
        });
        submit(draft);
    }

    private void submitAndBeCutOff(Draft draft) {
        line.cutAfter(random.nextInt(8));
        StoreException failure = catchThrowableOfType(
                StoreException.class, () -> builderOf(draft, mortal).submit());
        line.mend();
        if (!listed().containsKey(draft.id())) {
            assertThat(failure).isNotNull();
            return;
        }
        BatchModel model = open(draft);
        draft.members().stream()
                .filter(id -> failure == null || queueOf(id).find(id).isPresent())
                .forEach(id -> model.members.put(id, Member.WAITING));
        if (failure == null) {
            model.seal();
        }
    }

    private BatchModel open(Draft draft) {
        drafts.add(draft);
        models.put(draft.id(), new BatchModel(draft.thenAfterReplays()));
        return models.get(draft.id());
    }

    private void submit(Draft draft) {
        BatchModel model = models.get(draft.id());
        BatchBuilder builder = builderOf(draft, duetime);
        if (model.isSealed()) {
            assertThat(builder.submit().wasAlreadySubmitted()).isTrue();
        } else if (model.state() == BatchState.OPEN) {
            assertThat(builder.submit().wasAlreadySubmitted()).isFalse();
            draft.members().forEach(id -> model.members.putIfAbsent(id, Member.WAITING));
            model.seal();
        } else {
            assertThatThrownBy(builder::submit).isInstanceOf(BatchClosedException.class);
        }
    }

    private void cancelBatch(String id) {
        assertThat(duetime.batches().cancel(id)).isEqualTo(models.get(id).cancel());
    }

    private void cancelMember(String id) {
        queueOf(id).cancel(id);
        modelOf(id).cancelMember(id);
    }

    private void replace(String id) {
        queueOf(id).schedule(far(id).replacing());
        modelOf(id).cancelMember(id);
    }

    private void replayOrDelete(String id) {
        String deadKey = queueOf(id).find(id).orElseThrow().deadKey().orElseThrow();
        if (random.nextInt(5) == 0) {
            duetime.admin().deleteDead(typeOf(id).name(), deadKey);
            modelOf(id).members.put(id, Member.DEAD_FOR_GOOD);
        } else {
            duetime.admin().replayDead(typeOf(id).name(), deadKey);
            modelOf(id).replay(id);
        }
    }

    private void claimAndHold(String id) {
        queueOf(id).reschedule(id, Duration.ZERO);
        assertThat(byHand.claim(1)).containsExactly(id);
        modelOf(id).members.put(id, Member.RUNNING);
    }

    private void loseWorkers() {
        byHand.loseWorker();
        models.values().forEach(BatchModel::loseWorkers);
    }

    private void run(String id) {
        Ending ending = random.nextBoolean()
                ? Ending.COMPLETE
                : anyOf(List.of(Ending.values())).orElseThrow();
        Run run = new Run(ending, random.nextInt(8) == 0);
        nextRuns.put(id, run);
        queueOf(id).reschedule(id, Duration.ZERO);
        modelOf(id)
                .members
                .put(
                        id,
                        switch (ending) {
                            case COMPLETE, COMPLETE_WITH_A_CLASH -> Member.COMPLETED;
                            case RETRY -> Member.WAITING;
                            case GIVE_UP -> Member.DEAD;
                            case CANCEL_ITSELF -> Member.CANCELLED;
                        });
        if (ending == Ending.COMPLETE) {
            earnedFollowUps.add(id);
        } else if (ending == Ending.COMPLETE_WITH_A_CLASH) {
            clashes++;
        }
        if (run.addsMember()) {
            added.add(id + "+");
        }
    }

    private void startWorkers() {
        HandlerOptions options = HandlerOptions.defaults().maxLostWorkers(100);
        duetime.worker()
                .handle(SINGLE, options, this::handleMember)
                .handle(SPREAD, options, this::handleMember)
                .handle(STEP, (step, context) -> steps.add(context.batchId().orElseThrow() + " " + step))
                .handle(FOLLOW_UP, (member, context) -> followUps.add(member))
                .start();
    }

    private void handleMember(String id, TaskContext context) {
        Run run = nextRuns.remove(id);
        boolean isClash = run != null && run.ending() == Ending.COMPLETE_WITH_A_CLASH;
        context.followWith(FOLLOW_UP, isClash ? Task.of(id).id(HELD_ID) : Task.of(id));
        if (run == null) {
            // It is due after a replay, or after its worker was lost.
            throw TaskSignal.snooze(FAR);
        } else if (run.addsMember()) {
            context.addToBatch(typeOf(id), List.of(far(id + "+")));
        }
        switch (run.ending()) {
            case RETRY -> throw TaskSignal.retryAfter(FAR);
            case GIVE_UP -> throw TaskSignal.giveUp("as planned");
            case CANCEL_ITSELF -> queueOf(id).cancel(id);
            default -> {}
        }
    }

    private void letWorkersActAndCompare(String when) {
        fixture.advanceAndRun(duetime, TIME_PER_CHANGE);
        added.forEach(id -> modelOf(id).members.putIfAbsent(id, Member.WAITING));
        added.clear();
        drafts.stream()
                .filter(draft -> draft.deadline().isBefore(fixture.clock.instant()))
                .forEach(draft -> models.get(draft.id()).passDeadline());
        models.values().forEach(BatchModel::review);

        Map<String, BatchInfo> listed = listed();
        models.forEach((id, model) -> {
            BatchInfo info = listed.get(id);
            assertThat(List.<Object>of(info.state(), info.total(), info.completed(), info.dead(), info.cancelled()))
                    .as("%s %s: %s", id, when, model.members)
                    .isEqualTo(model.counts());
            assertThat(steps.stream().filter(step -> step.startsWith(id + " ")).toList())
                    .as(when)
                    .isEqualTo(model.steps.stream().map(step -> id + " " + step).toList());
        });
        assertThat(followUps).as(when).containsExactlyInAnyOrderElementsOf(earnedFollowUps);
        assertThat(duetime.admin().stats(FOLLOW_UP.name()).followUpClashes()).isEqualTo(clashes);
    }

    /** From the list, since {@code find} would do the workers' job for them. */
    private Map<String, BatchInfo> listed() {
        return duetime.batches().list(null, 100).items().stream()
                .collect(Collectors.toMap(BatchInfo::id, batch -> batch));
    }

    private static BatchBuilder builderOf(Draft draft, Duetime on) {
        BatchBuilder builder = on.batch(draft.id())
                .submitWithin(SUBMIT_WITHIN)
                .then(STEP, Task.of("then"))
                .orElse(STEP, Task.of("orElse"));
        draft.members().forEach(id -> builder.add(typeOf(id), far(id)));
        return draft.thenAfterReplays() ? builder.thenAfterReplays() : builder;
    }

    private List<Draft> latestDrafts() {
        return drafts.subList(Math.max(0, drafts.size() - 3), drafts.size());
    }

    private Optional<String> anyMember(Member... kinds) {
        return anyOf(models.values().stream()
                .flatMap(model -> model.members.entrySet().stream())
                .filter(member -> List.of(kinds).contains(member.getValue()))
                .map(Map.Entry::getKey)
                .toList());
    }

    private <T> Optional<T> anyOf(List<T> choices) {
        return choices.isEmpty() ? Optional.empty() : Optional.of(choices.get(random.nextInt(choices.size())));
    }

    private BatchModel modelOf(String member) {
        return models.get(member.substring(0, member.indexOf('/')));
    }

    private TaskQueue<String> queueOf(String member) {
        return duetime.queue(typeOf(member));
    }

    private static TaskType<String> typeOf(String member) {
        return member.contains(SINGLE.name()) ? SINGLE : SPREAD;
    }

    private static Task<String> far(String id) {
        return Task.of(id).id(id).after(FAR);
    }

    private static TaskType<String> text(String name) {
        return TaskType.of(name, String.class).codec(PayloadCodec.text());
    }
}
