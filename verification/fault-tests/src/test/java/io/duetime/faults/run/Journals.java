package io.duetime.faults.run;

import io.duetime.RunOutcome;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The journals of all processes, sorted by id. */
final class Journals {
    /** The most that a replica on the same machine is allowed to be behind. */
    private static final Duration REPLICA_LAG = Duration.ofSeconds(1);

    private final Duration lease;
    private final String serverVersion;
    private final List<Story> stories;
    private final List<Event.Fault> faults;
    private final List<Event.Leftover> leftovers;
    private final List<Event.Memory> memory;
    private final List<Event.OutboxVerdict> outboxVerdicts;
    private final List<Story.Repeat> repeats;
    private final Flows flows;

    Journals(List<? extends Event> events, Duration lease) {
        this.lease = lease;
        serverVersion = only(Event.ServerVersion.class, events).stream()
                .map(Event.ServerVersion::text)
                .collect(Collectors.joining());
        faults = only(Event.Fault.class, events);
        leftovers = only(Event.Leftover.class, events);
        memory = only(Event.Memory.class, events);
        outboxVerdicts = only(Event.OutboxVerdict.class, events);
        flows = new Flows(only(FlowEvent.class, events));
        Map<String, List<Event.Call>> calls = only(Event.Call.class, events).stream()
                .sorted(Comparator.comparingLong(Event.Call::calledAt))
                .collect(Collectors.groupingBy(Event.Call::id));
        Map<String, List<Run>> runs =
                runsIn(events).sorted(Comparator.comparingLong(Run::claimedAt)).collect(Collectors.groupingBy(Run::id));
        stories = Stream.concat(calls.keySet().stream(), runs.keySet().stream())
                .distinct()
                .map(id -> new Story(id, calls.getOrDefault(id, List.of()), runs.getOrDefault(id, List.of())))
                .toList();
        repeats = stories.stream()
                .filter(story -> story.runs().size() > 1)
                .flatMap(story -> story.writes().stream().flatMap(write -> story.repeatsOf(write).stream()))
                .toList();
    }

    Duration lease() {
        return lease;
    }

    String serverVersion() {
        return serverVersion;
    }

    List<Story> stories() {
        return stories;
    }

    Stream<Story> storiesOf(JobType type) {
        return stories.stream().filter(story -> JobType.of(story.id()) == type);
    }

    List<Event.Fault> faults() {
        return faults;
    }

    List<Event.Leftover> leftovers() {
        return leftovers;
    }

    <T extends Event.Memory> List<T> memory(Class<T> kind) {
        return only(kind, memory);
    }

    List<Event.OutboxVerdict> outboxVerdicts() {
        return outboxVerdicts;
    }

    Flows flows() {
        return flows;
    }

    Stream<Story.Repeat> repeats() {
        return repeats.stream();
    }

    /** The faults that can have taken a run from its worker, or undone its end, before this time. Earliest first. */
    Stream<Event.Fault> faultsThatUndid(Run run, long before) {
        return faults.stream()
                .filter(fault -> fault.hits(run.start().run()) && fault.overlaps(run.claimedAt(), before))
                .filter(fault -> switch (fault.kind()) {
                    case KILL_MASTER -> wasUnderWayAt(fault, run);
                    case FULL_REDIS, KILL_DATABASE -> false;
                    // Only a failover can undo an end that Redis has acknowledged.
                    default -> !run.endedAs(RunOutcome.COMPLETED);
                });
    }

    /** A failover loses only the dead master's last writes: none that is older, and none of its successor. */
    private static boolean wasUnderWayAt(Event.Fault failover, Run run) {
        long replicatedUntil = failover.beganAt() - Micros.of(REPLICA_LAG);
        return run.claimedAt() <= failover.healedAt()
                && run.settled().filter(end -> end.at() < replicatedUntil).isEmpty();
    }

    static <T> List<T> only(Class<T> kind, List<?> events) {
        return events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private Stream<Run> runsIn(List<? extends Event> events) {
        Map<Event.RunKey, Event.Return> returns = new HashMap<>();
        Map<Event.RunKey, Event.Settle> outcomes = new HashMap<>();
        Map<Event.RunKey, Long> leftAt = new HashMap<>();
        only(Event.Return.class, events).forEach(end -> returns.put(end.run(), end));
        returns.forEach((run, end) -> leftAt.put(run, end.at()));
        only(Event.Interrupt.class, events).forEach(end -> leftAt.put(end.run(), end.at()));
        only(Event.Settle.class, events).forEach(end -> outcomes.put(end.run(), end));
        return only(Event.Start.class, events).stream()
                .map(start -> new Run(
                        start,
                        ClockStep.aheadAt(start, faults),
                        Optional.ofNullable(returns.get(start.run())),
                        Optional.ofNullable(leftAt.get(start.run())),
                        Optional.ofNullable(outcomes.get(start.run()))));
    }
}
