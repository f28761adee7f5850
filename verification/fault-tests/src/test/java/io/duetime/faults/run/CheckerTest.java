package io.duetime.faults.run;

import static io.duetime.faults.run.Answer.CANCELLED;
import static io.duetime.faults.run.Answer.CREATED;
import static io.duetime.faults.run.Answer.EXISTS;
import static io.duetime.faults.run.Answer.NOT_FOUND;
import static io.duetime.faults.run.Answer.REFUSED;
import static io.duetime.faults.run.Answer.REPLACED;
import static io.duetime.faults.run.Answer.RUN_CANCELLED;
import static io.duetime.faults.run.Answer.UNKNOWN;
import static io.duetime.faults.run.Event.Fault.ALL;
import static io.duetime.faults.run.FaultKind.ADD_WORKER;
import static io.duetime.faults.run.FaultKind.CLOCK_STEP;
import static io.duetime.faults.run.FaultKind.CUT;
import static io.duetime.faults.run.FaultKind.KILL_MASTER;
import static io.duetime.faults.run.FaultKind.KILL_WORKER;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.RunOutcome;
import io.duetime.faults.run.Violation.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckerTest {
    private static final int OWN = Script.PARTITION;
    private static final int OTHER = (OWN + 1) % JobType.PARTITIONS;
    private static final String FIRST_ORDERED = "ordered-group@1";
    private static final String SECOND_ORDERED = "ordered-group@2";

    @Test
    void acceptsEachLawfulEnd() {
        accepts(created().start(10, 1, "w1").complete());
        accepts(created().cancel(10, CANCELLED));
        accepts(created().cancel(10, UNKNOWN));
        accepts(created().start(10, 1, "w1").cancel(20, RUN_CANCELLED));
        accepts(created().start(10, 1, "w1").fail().cancel(20, CANCELLED));
        accepts(created().replace(10, 2, REPLACED).start(20, 2, "w1").complete());
        accepts(created()
                .cancel(10, CANCELLED)
                .schedule(20, 2, CREATED)
                .start(30, 2, "w1")
                .complete());
        accepts(new Script().schedule(0, 1, UNKNOWN));
        accepts(new Script().schedule(0, 1, UNKNOWN).start(10, 1, "w1").complete());
    }

    @Test
    void findsALostTask() {
        finds(Kind.LOST, created());
        finds(Kind.LOST, created().replace(10, 2, UNKNOWN));
        finds(Kind.LOST, created().start(10, 1, "w1").fault(20, 30, KILL_WORKER, "w1"));
        finds(Kind.LOST, created().start(10, 1, "w1").fail());
        finds(Kind.LOST, created().replace(10, 2, REPLACED).start(20, 1, "w1").complete());
    }

    @Test
    void callThatRemovedNothingExcusesNoLoss() {
        finds(Kind.LOST, created().cancel(10, NOT_FOUND).cancel(20, UNKNOWN));
        finds(Kind.LOST, created().cancel(10, REFUSED));
        finds(Kind.LOST, created().schedule(10, 2, UNKNOWN));
        finds(Kind.LOST, created().replace(10, 2, CREATED).cancel(20, CANCELLED));
    }

    @Test
    void findsAnEarlyStart() {
        accepts(new Script().scheduleFor(0, 500, 1, CREATED).start(500, 1, "w1").complete());
        finds(
                Kind.EARLY,
                new Script().scheduleFor(0, 500, 1, CREATED).start(499, 1, "w1").complete());
    }

    @Test
    void findsAStartOfACancelledTask() {
        Kind kind = Kind.STARTED_THOUGH_CANCELLED;
        finds(kind, created().cancel(10, CANCELLED).start(20, 1, "w1").complete());
        finds(
                kind,
                created().cancel(10, CANCELLED).fault(15, 30, KILL_MASTER, ALL).start(20, 1, "w1"));
        finds(kind, created().start(10, 1, "w1").cancel(20, CANCELLED));
        accepts(created().start(10, 1, "w1").fault(20, 30, KILL_WORKER, "w1").cancel(3_000, CANCELLED));
    }

    @Test
    void findsAStartOnAClaimThatArrivedAfterTheCancel() {
        Function<FaultKind, Script> lateAfter = kind ->
                created().fault(10, 4_000, kind, "w1").cancel(3_000, CANCELLED).startClaimedAt(10, 4_000, "w1");

        finds(Kind.STARTED_THOUGH_CANCELLED, lateAfter.apply(FaultKind.FREEZE_CONNECTIONS));
        accepts(lateAfter.apply(FaultKind.FREEZE_WORKER));
    }

    @Test
    void findsAStartOfATaskThatWasNotStored() {
        Kind kind = Kind.STARTED_THOUGH_NOT_STORED;
        finds(kind, new Script().schedule(0, 1, REFUSED).start(10, 1, "w1").complete());
        finds(
                kind,
                created().schedule(5, 2, EXISTS).start(10, 1, "w1").complete().start(20, 2, "w1"));
        finds(kind, new Script().start(10, 1, "w1").complete());
    }

    @Test
    void findsAResendThatMetItsOwnTask() {
        finds(Kind.OWN_TASK_FOUND, new Script().schedule(0, 1, EXISTS));
        accepts(new Script().schedule(0, 1, UNKNOWN).schedule(10, 2, EXISTS));
    }

    @Test
    void acceptsARepeatWithACause() {
        accepts(running().fail().start(300, 1, "w2", 2, 300).complete());
        accepts(running().fault(20, 30, KILL_WORKER, "w1").start(2_010, 1, "w2").complete());
        accepts(running().complete().fault(20, 900, KILL_MASTER, ALL).start(800, 1, "w2"));
        finds(
                Kind.UNEXPLAINED_REPEAT,
                running().complete().fault(20, 9000, FaultKind.KILL_SERVER, ALL).start(8000, 1, "w2"));
        accepts(running()
                .fault(20, 90, ADD_WORKER, "w1")
                .settle(RunOutcome.RELEASED)
                .start(80, 1, "w2")
                .complete());
    }

    @Test
    void findsARepeatWithoutACause() {
        Kind kind = Kind.UNEXPLAINED_REPEAT;
        finds(kind, running().start(5_000, 1, "w2").complete());
        finds(
                kind,
                running().fault(20, 30, KILL_WORKER, "w3").start(5_000, 1, "w2").complete());
        finds(kind, running().fault(2, 9, CUT, ALL).start(5_000, 1, "w2").complete());
        finds(kind, running().start(5_000, 1, "w2").complete().fault(5_001, 6_000, CUT, ALL));
    }

    @Test
    void networkFaultExplainsNoRepeatAfterAnAcknowledgedEndOrWithinTheLease() {
        Kind kind = Kind.UNEXPLAINED_REPEAT;
        finds(kind, running().complete().fault(20, 30, CUT, ALL).start(5_000, 1, "w2"));
        finds(kind, running().fault(20, 30, CUT, ALL).start(2_009, 1, "w2").complete());
    }

    @Test
    void aFailoverOrAMoveExplainsRepeatsOnlyOnItsOwnPartitions() {
        IntFunction<Script> afterItsEnd = partition -> running()
                .complete()
                .faultOf(partition, KILL_MASTER, 20, 900, 900)
                .start(2_500, 1, "w2");
        accepts(afterItsEnd.apply(OWN));
        finds(Kind.UNEXPLAINED_REPEAT, afterItsEnd.apply(OTHER));

        for (FaultKind kind : List.of(KILL_MASTER, FaultKind.MOVE_SLOT, CLOCK_STEP)) {
            IntFunction<Script> afterItsLease = partition -> running()
                    .faultOf(partition, kind, 20, 900, 900)
                    .start(2_500, 1, "w2")
                    .complete();
            accepts(afterItsLease.apply(OWN));
            finds(Kind.UNEXPLAINED_REPEAT, afterItsLease.apply(OTHER));
        }
    }

    @Test
    void aFailoverElsewhereDoesNotEndALeaseEarly() {
        finds(
                Kind.UNEXPLAINED_REPEAT,
                running()
                        .fault(15, 18, CUT, ALL)
                        .faultOf(OTHER, KILL_MASTER, 20, 900, 900)
                        .start(800, 1, "w2")
                        .complete());
    }

    @Test
    void aFailoverExplainsOnlyRunsThatWereUnderWayAtTheMastersDeath() {
        LongFunction<Script> completedAt = at -> created()
                .faultOf(OWN, KILL_MASTER, 5_000, 7_000, 12_000)
                .start(at, 1, "w1")
                .complete()
                .start(9_000, 1, "w2");

        finds(Kind.UNEXPLAINED_REPEAT, completedAt.apply(3_999));
        accepts(completedAt.apply(4_000));
        accepts(completedAt.apply(7_000));
        finds(Kind.UNEXPLAINED_REPEAT, completedAt.apply(7_001));
    }

    @Test
    void aFullRedisExplainsNoRepeat() {
        finds(
                Kind.UNEXPLAINED_REPEAT,
                running()
                        .fault(20, 3_000, FaultKind.FULL_REDIS, ALL)
                        .start(2_500, 1, "w2")
                        .complete());
    }

    @Test
    void earlyGoesByTheClockOfTheTasksOwnMaster() {
        IntFunction<Script> stepped = partition ->
                new Script().scheduleFor(0, 4_000, 1, CREATED).faultOf(partition, CLOCK_STEP, 500, 2_000, 5_000);

        accepts(stepped.apply(OWN).startClaimedAt(4_000, 1_001, "w1").complete());
        finds(Kind.EARLY, stepped.apply(OWN).startClaimedAt(3_999, 1_001, "w1").complete());
        finds(
                Kind.EARLY,
                stepped.apply(OTHER).startClaimedAt(4_000, 1_001, "w1").complete());
        finds(Kind.EARLY, stepped.apply(OWN).startClaimedAt(5_001, 2_002, "w1").complete());
        finds(Kind.EARLY, stepped.apply(OWN).start(3_900, 1, "w1").complete());
    }

    @Test
    void aStepForwardUsesUpALease() {
        accepts(running()
                .faultOf(OWN, CLOCK_STEP, 500, 2_000, 5_000)
                .startClaimedAt(4_000, 1_001, "w2")
                .complete());
    }

    @Test
    void timesARestartFromTheTakeover() {
        Journals journals = running()
                .complete()
                .faultOf(OWN, KILL_MASTER, 20, 3_000, 8_000)
                .start(3_700, 1, "w2")
                .journals();

        assertThat(new Figures(journals).restartsAfterTakeover()).containsExactly(Duration.ofMillis(700));
    }

    @Test
    void findsATokenThatDidNotRise() {
        finds(Kind.TOKEN_NOT_RISING, running().fail().start(300, 1, "w2", 2, 10).complete());
    }

    @Test
    void findsATaskOutOfOrder() {
        accepts(secondRunsAt(30, twoOrdered(CREATED).start(20, 1, "w1").complete()));
        finds(
                Kind.OUT_OF_ORDER,
                secondRunsAt(10, twoOrdered(CREATED).start(20, 1, "w1").complete()));
    }

    @Test
    void findsATaskThatOvertookARetryOrARepeatAfterAFailover() {
        LongFunction<Script> aroundARetry = at -> secondRunsAt(
                at,
                twoOrdered(CREATED)
                        .start(10, 1, "w1")
                        .fail()
                        .start(300, 1, "w1", 2, 300)
                        .complete());
        accepts(aroundARetry.apply(301));
        finds(Kind.OUT_OF_ORDER, aroundARetry.apply(299));

        Script repeated = twoOrdered(CREATED)
                .start(10, 1, "w1")
                .complete()
                .fault(30, 900, KILL_MASTER, ALL)
                .start(800, 1, "w2")
                .complete();
        finds(Kind.OUT_OF_ORDER, secondRunsAt(20, repeated));
    }

    @Test
    void anUnansweredWriteMayComeLateButKeepsItsPlaceOnceItHasStarted() {
        LongFunction<Script> secondAt = at -> secondRunsAt(
                at,
                twoOrdered(UNKNOWN)
                        .start(20, 1, "w1")
                        .fail()
                        .start(300, 1, "w1", 2, 300)
                        .complete());
        accepts(secondAt.apply(10));
        finds(Kind.OUT_OF_ORDER, secondAt.apply(30));
    }

    @Test
    void findsTwoRunsOfAnOrderedGroupAtOnce() {
        Supplier<Script> longerThanItsLease =
                () -> twoOrdered(CREATED).start(10, 1, "w1").returnAt(5_000, RunOutcome.COMPLETED);
        accepts(secondRunsAt(5_000, longerThanItsLease.get()));
        finds(Kind.ORDERED_RUNS_AT_ONCE, secondRunsAt(4_999, longerThanItsLease.get()));
    }

    @Test
    void aRunMayOverlapTheNextOnlyOnceItHasLostItsLease() {
        Supplier<Script> lost = () -> twoOrdered(CREATED).start(10, 1, "w1").returnAt(5_000, RunOutcome.LOST);
        accepts(secondRunsAt(2_010, lost.get()));
        finds(Kind.ORDERED_RUNS_AT_ONCE, secondRunsAt(2_009, lost.get()));

        int own = JobType.partitionOf(FIRST_ORDERED);
        accepts(secondRunsAt(600, lost.get().faultOf(own, CLOCK_STEP, 500, 550, 4_000)));
        finds(Kind.ORDERED_RUNS_AT_ONCE, secondRunsAt(600, lost.get().faultOf(OWN, CLOCK_STEP, 500, 550, 4_000)));
    }

    @Test
    void findsMoreRunsInAFairGroupThanItsConcurrency() {
        accepts(fairRuns(300, 10, 110, 310));
        finds(Kind.GROUP_CONCURRENCY_EXCEEDED, fairRuns(300, 10, 110, 309));
    }

    @Test
    void findsMoreStartsInAFairGroupThanItsRate() {
        accepts(fairRuns(0, 10, 110, 210, 310, 410));
        finds(Kind.GROUP_RATE_EXCEEDED, fairRuns(0, 10, 110, 210, 310, 409));
    }

    @Test
    void eachGroupHasItsOwnOrderAndLimits() {
        accepts(fairRuns(500, 10, 110)
                .task("fair-other@1")
                .schedule(0, 1, CREATED)
                .start(120, 1, "w1")
                .complete());
        accepts(new Script()
                .task(FIRST_ORDERED)
                .schedule(0, 1, CREATED)
                .start(20, 1, "w1")
                .complete()
                .task("ordered-other@2")
                .schedule(2, 2, CREATED)
                .start(10, 2, "w1")
                .returnAt(30, RunOutcome.COMPLETED));
    }

    @Test
    void reportsHowNearFairGroupsCameToTheirLimits() {
        GroupFigures figures =
                GroupFigures.of(JobType.FAIR, fairRuns(150, 10, 110, 310, 900).journals());

        assertThat(figures.mostRunsAtOnce()).isEqualTo(2);
        assertThat(figures.mostStartsInAWindow()).isEqualTo(3);
    }

    @Test
    void findsLeftOverState() {
        finds(Kind.LEFT_OVER, running().complete().add(new Event.Leftover("key bodies")));
    }

    @Test
    void findsMemoryThatGrewByMoreThanATenth() {
        accepts(new Script().add(new Event.Heap("w1", 1_000, 1_100)).add(new Event.RedisMemory(1_000, 1_100, 500)));
        finds(
                Kind.HEAP_GREW,
                new Script().add(new Event.Heap("w1", 1_000, 500)).add(new Event.Heap("w2", 1_000, 1_101)));
        finds(Kind.REDIS_GREW, new Script().add(new Event.RedisMemory(1_000, 1_101, 0)));
    }

    @Test
    void findsWhatTheOutboxCheckerFound() {
        accepts(new Script().add(new Event.OutboxVerdict(1, List.of())));
        finds(Kind.OUTBOX, new Script().add(new Event.OutboxVerdict(1, List.of("a task never ran"))));
    }

    @Test
    void timesARestartFromTheKill() {
        Journals journals = running()
                .fault(5, 400, CUT, ALL)
                .fault(500, 4_000, KILL_WORKER, "w1")
                .start(2_600, 1, "w2")
                .journals();

        assertThat(new Figures(journals).restartsAfter(KILL_WORKER)).containsExactly(Duration.ofMillis(2_100));
    }

    @Test
    void readsAJournalWhoseLastLineWasCutShort(@TempDir Path directory) throws IOException {
        List<Event> events =
                running().complete().cancel(20, NOT_FOUND).fault(1, 2, CUT, ALL).events();
        try (Journal journal = new Journal(directory, "w1")) {
            events.forEach(journal::add);
        }
        Files.writeString(directory.resolve("w1.jsonl"), "{\"Start\":{\"ru", StandardOpenOption.APPEND);

        assertThat(Journal.readAll(directory)).isEqualTo(events);
    }

    private static Script created() {
        return new Script().schedule(0, 1, CREATED);
    }

    private static Script running() {
        return created().start(10, 1, "w1");
    }

    /** Two tasks of one ordered group. What follows is about the first. */
    private static Script twoOrdered(Answer toFirst) {
        return new Script()
                .task(SECOND_ORDERED)
                .schedule(2, 2, CREATED)
                .task(FIRST_ORDERED)
                .schedule(0, 1, toFirst);
    }

    private static Script secondRunsAt(long at, Script twoOrdered) {
        return twoOrdered.task(SECOND_ORDERED).start(at, 2, "w2").complete();
    }

    private static Script fairRuns(long length, long... starts) {
        Script script = new Script();
        for (long at : starts) {
            script.task("fair-group@" + at)
                    .schedule(0, 1, CREATED)
                    .start(at, 1, "w1")
                    .returnAt(at + length, RunOutcome.COMPLETED);
        }
        return script;
    }

    private static void accepts(Script script) {
        assertThat(Checker.check(script.journals())).isEmpty();
    }

    private static void finds(Kind kind, Script script) {
        assertThat(Checker.check(script.journals())).extracting(Violation::kind).containsExactly(kind);
    }
}
