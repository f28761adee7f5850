package io.duetime.faults.run;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * What the journals say of counts, recovery times and the sharing of work. The times leave out grouped tasks, which also
 * wait for their group, and after a failover for a new replica.
 */
record Figures(Journals journals) {
    Map<Story.Fate, Long> fates() {
        return journals.stories().stream()
                .flatMap(story -> story.writes().stream()
                        .filter(write -> write.answer().confirmsTask())
                        .map(story::fateOf))
                .collect(Collectors.groupingBy(fate -> fate, TreeMap::new, Collectors.counting()));
    }

    long confirmedTasks() {
        return fates().values().stream().mapToLong(count -> count).sum();
    }

    long confirmedTasksOf(JobType type) {
        return journals.storiesOf(type)
                .flatMap(story -> story.writes().stream())
                .filter(write -> write.answer().confirmsTask())
                .count();
    }

    long repeatsOf(JobType type) {
        return journals.repeats()
                .filter(repeat -> !repeat.isRetry() && JobType.of(repeat.first().id()) == type)
                .count();
    }

    long runsOnTheRelease() {
        String prefix = Member.Role.RELEASED.prefix();
        return journals.stories().stream()
                .flatMap(story -> story.runs().stream())
                .filter(run -> run.worker().startsWith(prefix))
                .count();
    }

    Map<Answer, Long> answers() {
        return journals.stories().stream()
                .flatMap(story -> story.calls().stream())
                .collect(Collectors.groupingBy(Event.Call::answer, TreeMap::new, Collectors.counting()));
    }

    long retries() {
        return journals.repeats().filter(Story.Repeat::isRetry).count();
    }

    /** The runs beyond a task's first that are no planned retry. */
    long repeats() {
        return journals.repeats().count() - retries();
    }

    /** For each task that a fault of this kind made run again: the time from the fault's beginning to that start. */
    List<Duration> restartsAfter(FaultKind kind) {
        return restarts(kind, Event.Fault::beganAt);
    }

    /** For each task that a master's death made run again: the time from the replica's takeover to that start. */
    List<Duration> restartsAfterTakeover() {
        return restarts(FaultKind.KILL_MASTER, Event.Fault::healedAt);
    }

    /** How long each fault of this kind lasted until it was healed. */
    List<Duration> lengthsOf(FaultKind kind) {
        return faultsOf(kind).stream()
                .map(fault -> Micros.toDuration(fault.healedAt() - fault.beganAt()))
                .toList();
    }

    /** How late the first start was, at worst, of the tasks that fell due during a fault of this kind. */
    Duration longestWaitDuring(FaultKind kind) {
        List<Event.Fault> faults = faultsOf(kind);
        long longest = 0;
        for (Story story : journals.stories()) {
            // A later task of an id may be waiting for the run of an earlier one.
            if (!JobType.of(story.id()).hasGroups()
                    && story.calls().size() == 1
                    && story.calls().get(0) instanceof Event.Write write
                    && !story.runs().isEmpty()) {
                long readyAt = Math.max(write.dueAt(), write.answeredAt());
                if (faults.stream().anyMatch(fault -> fault.overlaps(readyAt, readyAt))) {
                    longest = Math.max(longest, story.runs().get(0).start().at() - readyAt);
                }
            }
        }
        return Micros.toDuration(longest);
    }

    List<Event.Fault> faultsOf(FaultKind kind) {
        return journals.faults().stream().filter(fault -> fault.kind() == kind).toList();
    }

    /** Each worker's percentage of the backlog's runs. */
    List<Double> backlogShares() {
        List<String> workers = journals.stories().stream()
                .filter(story -> story.id().startsWith(FaultRun.BACKLOG))
                .flatMap(story -> story.runs().stream())
                .map(Run::worker)
                .toList();
        return workers.stream()
                .distinct()
                .sorted()
                .map(worker -> 100.0 * Collections.frequency(workers, worker) / workers.size())
                .toList();
    }

    private List<Duration> restarts(FaultKind kind, ToLongFunction<Event.Fault> since) {
        return journals.repeats()
                .filter(repeat ->
                        !repeat.isRetry() && !JobType.of(repeat.first().id()).hasGroups())
                .flatMap(repeat -> causeOf(repeat).filter(fault -> fault.kind() == kind).stream()
                        .map(fault -> Micros.toDuration(repeat.second().start().at() - since.applyAsLong(fault))))
                .sorted()
                .toList();
    }

    // A run that its worker's death cut short counts against that, whatever else it lived through.
    private Optional<Event.Fault> causeOf(Story.Repeat repeat) {
        Run first = repeat.first();
        long to = repeat.second().claimedAt();
        return faultsOf(FaultKind.KILL_WORKER).stream()
                .filter(kill ->
                        first.settled().isEmpty() && kill.hits(first.start().run()) && kill.beganAt() <= to)
                .findFirst()
                .or(() -> journals.faultsThatUndid(first, to).findFirst());
    }
}
