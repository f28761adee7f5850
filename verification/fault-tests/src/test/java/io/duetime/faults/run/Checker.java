package io.duetime.faults.run;

import io.duetime.RunOutcome;
import io.duetime.faults.run.Violation.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds the journals against the promises. */
final class Checker {
    private static final double MOST_GROWTH_PERCENT = 10;

    private final Journals journals;
    private final FlowChecker flows;

    private Checker(Journals journals) {
        this.journals = journals;
        this.flows = new FlowChecker(journals.flows());
    }

    static List<Violation> check(Journals journals) {
        Checker checker = new Checker(journals);
        return Stream.of(Kind.values())
                .flatMap(kind -> checker.evidenceOf(kind).map(evidence -> new Violation(kind, evidence)))
                .toList();
    }

    private Stream<?> evidenceOf(Kind kind) {
        return switch (kind) {
            case LOST -> stories(Checker::hasLostTask);
            case EARLY -> stories(Checker::hasEarlyStart);
            case STARTED_THOUGH_CANCELLED -> stories(this::hasStartThoughCancelled);
            case STARTED_THOUGH_NOT_STORED -> stories(Checker::hasStartThoughNotStored);
            case OWN_TASK_FOUND -> stories(Checker::hasFoundItsOwnTask);
            case UNEXPLAINED_REPEAT -> stories(this::hasUnexplainedRepeat);
            case TOKEN_NOT_RISING -> stories(Checker::hasTokenNotRising);
            case OUT_OF_ORDER -> groups(JobType.ORDERED).flatMap(group -> group.overtakings().stream());
            case ORDERED_RUNS_AT_ONCE -> runsAtOnceOver(1, JobType.ORDERED);
            case GROUP_CONCURRENCY_EXCEEDED -> runsAtOnceOver(JobType.GROUP_CONCURRENCY, JobType.FAIR);
            case GROUP_RATE_EXCEEDED ->
                groups(JobType.FAIR)
                        .flatMap(group -> group.runsWithin(JobType.GROUP_RATE_WINDOW))
                        .filter(runs -> runs.size() > JobType.GROUP_RATE);
            case STEP_NOT_ONCE -> flows.stepsNotOnce();
            case EARLY_STEP -> flows.earlySteps();
            case WRONG_COUNTS -> flows.wrongCounts();
            case MEMBER_NOT_ONCE -> flows.membersNotOnce();
            case SHARD_NOT_ONCE -> flows.shardsNotOnce();
            case FOLLOW_UP_NOT_ONCE -> flows.followUpsNotOnce();
            case UNEARNED_FOLLOW_UP -> flows.unearnedFollowUps();
            case WRONG_BULK -> flows.wrongBulks();
            case WRONG_HISTORY -> flows.wrongHistories();
            case LEFT_OVER -> journals.leftovers().stream();
            case OUTBOX -> journals.outboxVerdicts().stream().flatMap(verdict -> verdict.breaches().stream());
            case HEAP_GREW -> grown(Event.Heap.class);
            case REDIS_GREW -> grown(Event.RedisMemory.class);
        };
    }

    private Stream<?> grown(Class<? extends Event.Memory> kind) {
        return journals.memory(kind).stream().filter(memory -> memory.growthPercent() > MOST_GROWTH_PERCENT);
    }

    private Stream<Story> stories(Predicate<Story> isBroken) {
        return journals.stories().stream().filter(isBroken);
    }

    private Stream<Group> groups(JobType type) {
        return Group.allOf(type, journals).stream();
    }

    private Stream<List<Run>> runsAtOnceOver(int limit, JobType type) {
        return groups(type).flatMap(group -> group.runsAtOnce().stream()).filter(runs -> runs.size() > limit);
    }

    private static boolean hasLostTask(Story story) {
        return story.writes().stream()
                .anyMatch(write -> write.answer().confirmsTask() && story.fateOf(write) == Story.Fate.LOST);
    }

    private static boolean hasEarlyStart(Story story) {
        return story.writes().stream()
                .anyMatch(write -> story.runsOf(write).stream()
                        .anyMatch(
                                run -> Math.min(run.claimedAt(), run.start().at()) + run.clockAhead() < write.dueAt()));
    }

    private boolean hasStartThoughCancelled(Story story) {
        List<Event.Write> earlier = new ArrayList<>();
        for (Event.Call call : story.calls()) {
            if (call instanceof Event.Write write) {
                earlier.add(write);
            } else if (call.answer() == Answer.CANCELLED
                    && (startedAfter(call, earlier, story) || wasNotWaitingAt(call, earlier, story))) {
                return true;
            }
        }
        return false;
    }

    private boolean startedAfter(Event.Call cancel, List<Event.Write> earlier, Story story) {
        return earlier.stream()
                .flatMap(write -> story.runsOf(write).stream())
                .anyMatch(run ->
                        (wasFrozenOnItsWay(run) ? run.claimedAt() : run.start().at()) > cancel.answeredAt());
    }

    // No check of the lease helps a worker that is stopped between that check and the handler.
    private boolean wasFrozenOnItsWay(Run run) {
        return journals.faults().stream()
                .anyMatch(fault -> fault.kind() == FaultKind.FREEZE_WORKER
                        && fault.hits(run.start().run())
                        && fault.overlaps(run.claimedAt(), run.start().at()));
    }

    // A task that has started waits again only after a failure or a fault.
    private boolean wasNotWaitingAt(Event.Call cancel, List<Event.Write> earlier, Story story) {
        return earlier.stream()
                .filter(write -> write.answer().confirmsTask() || write.answer() == Answer.UNKNOWN)
                .reduce((first, second) -> second)
                .filter(latest -> latest.answer().confirmsTask())
                .stream()
                .flatMap(cancelled -> story.runsOf(cancelled).stream())
                .anyMatch(run -> !run.failed()
                        && journals.faultsThatUndid(run, cancel.answeredAt())
                                .findAny()
                                .isEmpty());
    }

    private static boolean hasStartThoughNotStored(Story story) {
        Set<Integer> maybeStored = story.writes().stream()
                .filter(write -> write.answer().confirmsTask() || write.answer() == Answer.UNKNOWN)
                .map(Event.Write::version)
                .collect(Collectors.toSet());
        return story.runs().stream()
                .anyMatch(run -> !maybeStored.contains(run.start().version()));
    }

    private static boolean hasFoundItsOwnTask(Story story) {
        return story.writes().stream()
                .filter(write -> write.answer() != Answer.REFUSED)
                .limit(1)
                .anyMatch(first -> first.answer() != Answer.CREATED && first.answer() != Answer.UNKNOWN);
    }

    private boolean hasUnexplainedRepeat(Story story) {
        return story.writes().stream()
                .flatMap(write -> story.repeatsOf(write).stream())
                .anyMatch(repeat -> !repeat.isRetry() && !isExplained(repeat));
    }

    private boolean isExplained(Story.Repeat repeat) {
        Run first = repeat.first();
        Run second = repeat.second();
        boolean wasFree =
                first.endedAs(RunOutcome.RELEASED) || second.claimedAfter(first) >= Micros.of(journals.lease());
        return journals.faultsThatUndid(first, second.claimedAt())
                .anyMatch(fault -> wasFree || fault.kind() == FaultKind.KILL_MASTER);
    }

    private static boolean hasTokenNotRising(Story story) {
        List<Long> tokens =
                story.runs().stream().map(run -> run.start().run().token()).toList();
        return IntStream.range(1, tokens.size()).anyMatch(i -> tokens.get(i) <= tokens.get(i - 1));
    }
}
