package io.duetime.faults.run;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.duetime.RunOutcome;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A line of a journal. Times are microseconds of this machine's clock, but due times and claims go by Redis's, which differs only during a {@link ClockStep}. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, include = JsonTypeInfo.As.WRAPPER_OBJECT)
@JsonSubTypes({
    @JsonSubTypes.Type(Event.Write.class),
    @JsonSubTypes.Type(Event.Cancel.class),
    @JsonSubTypes.Type(Event.Start.class),
    @JsonSubTypes.Type(Event.Return.class),
    @JsonSubTypes.Type(Event.Interrupt.class),
    @JsonSubTypes.Type(Event.Settle.class),
    @JsonSubTypes.Type(Event.Fault.class),
    @JsonSubTypes.Type(Event.Leftover.class),
    @JsonSubTypes.Type(Event.ServerVersion.class),
    @JsonSubTypes.Type(Event.Heap.class),
    @JsonSubTypes.Type(Event.RedisMemory.class),
    @JsonSubTypes.Type(Event.OutboxVerdict.class),
    @JsonSubTypes.Type(FlowEvent.class)
})
interface Event {
    /** A producer's call. The calls on one id follow each other. */
    sealed interface Call extends Event {
        String id();

        long calledAt();

        long answeredAt();

        Answer answer();
    }

    /** A task was scheduled. Its version tells it from others of its id. */
    record Write(String id, int version, boolean replacing, long dueAt, long calledAt, long answeredAt, Answer answer)
            implements Call {}

    record Cancel(String id, long calledAt, long answeredAt, Answer answer) implements Call {}

    /** Names a run. Only with the worker is it unique, since a failover could reissue a token. */
    record RunKey(String worker, String id, long token) {}

    /** A handler was entered. */
    record Start(RunKey run, int version, int attempt, long claimedAt, long at) implements Event {}

    /** A handler did its work, or failed as planned. */
    record Return(RunKey run, boolean failed, long at) implements Event {}

    /** A handler left early, because it was interrupted. */
    record Interrupt(RunKey run, long at) implements Event {}

    /** Redis took or refused a run's outcome. */
    record Settle(RunKey run, RunOutcome outcome, long at) implements Event {}

    /**
     * A fault, and whom it can have hit.
     *
     * @param target a process's name, or {@link #ALL}
     * @param healedAt when its cause was gone; for a master's death, when the replica had taken over
     * @param endedAt when the servers were healthy again and the workers had caught up
     */
    record Fault(FaultKind kind, String target, Set<Integer> partitions, long beganAt, long healedAt, long endedAt)
            implements Event {
        static final String ALL = "all";
        static final Set<Integer> ALL_PARTITIONS = IntStream.range(0, JobType.values().length * JobType.PARTITIONS)
                .boxed()
                .collect(Collectors.toUnmodifiableSet());

        boolean hits(RunKey run) {
            return (target.equals(ALL) || target.equals(run.worker()))
                    && partitions.contains(JobType.partitionOf(run.id()));
        }

        boolean overlaps(long from, long to) {
            return beganAt <= to && from <= endedAt;
        }
    }

    /** Something that was in Redis after all work had ended. */
    record Leftover(String what) implements Event {}

    record ServerVersion(String text) implements Event {}

    /** Bytes in use at a storm's beginning and at its end. */
    sealed interface Memory extends Event {
        long before();

        long after();

        default double growthPercent() {
            return 100.0 * (after() - before()) / before();
        }
    }

    /** Of a JVM that lived through the storm. */
    record Heap(String process, long before, long after) implements Memory {}

    /** Of all servers together, as {@link MemoryGauge} counts. The recent runs are those at the end. */
    record RedisMemory(long before, long after, long recentRuns) implements Memory {}

    /** What the outbox's own checker found. */
    record OutboxVerdict(int committedChanges, List<String> breaches) implements Event {}
}
