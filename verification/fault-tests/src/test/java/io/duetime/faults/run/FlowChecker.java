package io.duetime.faults.run;

import io.duetime.BatchState;
import io.duetime.TaskEvent.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the flows against the promises. Each method returns the evidence of one kind of violation. */
final class FlowChecker {
    private static final Set<Kind> ENDINGS = Set.of(Kind.COMPLETED, Kind.DEAD, Kind.CANCELLED);

    private final Flows flows;

    FlowChecker(Flows flows) {
        this.flows = flows;
    }

    /** Batches and occurrences that did not get the one final step which their end asks for. */
    Stream<?> stepsNotOnce() {
        Stream<?> batches = flows.batches().stream()
                .filter(batch -> !hasOnlyStep(batch.id(), hasCompleted(batch) ? Piece.THEN : Piece.OR_ELSE));
        Stream<?> occurrences = occurrencesToRun().filter(occurrence -> !hasOnlyStep(occurrence.name(), Piece.THEN));
        return Stream.concat(batches, occurrences);
    }

    // A cancelled member may still be in its handler, on a worker that has lost its lease.
    Stream<?> earlySteps() {
        return flows.tasksOf(FlowType.FINAL_STEP)
                .filter(step -> flows.partsOf(step.piece().parent()).stream()
                        .anyMatch(part -> !part.has(Kind.CANCELLED) && !part.endedBefore(step.beganAt())));
    }

    Stream<?> wrongCounts() {
        return flows.batches().stream().filter(batch -> !batch.counts().equals(Optional.of(expectedCounts(batch))));
    }

    Stream<?> membersNotOnce() {
        return flows.batches().stream().filter(batch -> {
            List<FlowTask> members = flows.partsOf(batch.id());
            return !areEachOnce(members)
                    || (!batch.wasCancelled()
                            && (members.size() != batch.members()
                                    || !members.stream().allMatch(FlowChecker::endedAsPlanned)));
        });
    }

    Stream<?> shardsNotOnce() {
        return occurrencesToRun().filter(occurrence -> {
            List<FlowTask> shards = flows.partsOf(occurrence.name());
            return shards.size() != occurrence.shards()
                    || !areEachOnce(shards)
                    || !shards.stream().allMatch(FlowChecker::endedAsPlanned);
        });
    }

    /** Runs whose completion counted, and whose follow-up did not run, or was scheduled twice. */
    Stream<?> followUpsNotOnce() {
        return countedRunsThatFollow().filter(run -> !hasOnly(flows.partsOf(run.name())));
    }

    Stream<?> unearnedFollowUps() {
        Set<String> earned = countedRunsThatFollow().map(FlowTask.Attempt::name).collect(Collectors.toSet());
        return flows.tasksOf(FlowType.FOLLOW_UP)
                .filter(followUp -> !earned.contains(followUp.piece().parent()));
    }

    Stream<?> wrongBulks() {
        return flows.all(FlowEvent.Bulk.class).stream()
                .filter(bulk -> bulk.ids().size() > FlowType.BULK_SIZE
                        || Set.copyOf(bulk.ids()).size() < bulk.ids().size());
    }

    Stream<?> wrongHistories() {
        return flows.tasks().filter(task -> !isWhole(task.history()) || !agreesWithRuns(task));
    }

    private static boolean isWhole(FlowEvent.Recorded history) {
        List<Kind> events = history.events();
        return !history.hasGaps()
                && events.indexOf(Kind.SCHEDULED) == 0
                && ENDINGS.contains(events.get(events.size() - 1));
    }

    private static boolean agreesWithRuns(FlowTask task) {
        List<String> told = task.runs().stream()
                .filter(FlowTask.Attempt::wasToldCompleted)
                .map(FlowTask.Attempt::name)
                .toList();
        return task.has(Kind.COMPLETED) == task.countedRun().isPresent()
                && (task.type() == FlowType.FOLLOW_UP
                        || told.isEmpty()
                        || told.contains(task.history().countedRun()));
    }

    private FlowEvent.Counts expectedCounts(Flows.Batch batch) {
        long completed = membersWith(Kind.COMPLETED, batch);
        long dead = membersWith(Kind.DEAD, batch);
        long cancelled = batch.members() - completed - dead;
        // A cancel that comes after the batch's end changes nothing.
        boolean cameInTime = batch.wasCancelled() && (cancelled > 0 || isCancelled(batch));
        BatchState state =
                cameInTime ? BatchState.CANCELLED : dead + cancelled > 0 ? BatchState.FAILED : BatchState.COMPLETED;
        return new FlowEvent.Counts(batch.id(), state, batch.members(), completed, dead, cancelled);
    }

    private boolean hasCompleted(Flows.Batch batch) {
        return expectedCounts(batch).state() == BatchState.COMPLETED;
    }

    private static boolean isCancelled(Flows.Batch batch) {
        return batch.counts().map(FlowEvent.Counts::state).equals(Optional.of(BatchState.CANCELLED));
    }

    private long membersWith(Kind event, Flows.Batch batch) {
        return flows.partsOf(batch.id()).stream()
                .filter(member -> member.has(event))
                .count();
    }

    /** An occurrence that is not owed runs whole or not at all. */
    private Stream<FlowEvent.Occurrence> occurrencesToRun() {
        return flows.all(FlowEvent.Occurrence.class).stream()
                .filter(occurrence -> occurrence.isOwed()
                        || !flows.partsOf(occurrence.name()).isEmpty()
                        || !flows.stepsOf(occurrence.name()).isEmpty());
    }

    private Stream<FlowTask.Attempt> countedRunsThatFollow() {
        return flows.tasks().filter(task -> task.piece().act().follows()).flatMap(task -> task.countedRun().stream());
    }

    private boolean hasOnlyStep(String parent, String name) {
        List<FlowTask> steps = flows.stepsOf(parent);
        return hasOnly(steps) && steps.get(0).piece().name().equals(name);
    }

    private static boolean hasOnly(List<FlowTask> tasks) {
        return tasks.size() == 1 && areEachOnce(tasks) && endedAsPlanned(tasks.get(0));
    }

    private static boolean areEachOnce(List<FlowTask> tasks) {
        long names = tasks.stream().map(task -> task.piece().name()).distinct().count();
        return names == tasks.size() && tasks.stream().allMatch(task -> task.timesScheduled() <= 1);
    }

    private static boolean endedAsPlanned(FlowTask task) {
        return task.has(task.piece().act() == Piece.Act.FOLLOW_AND_DIE ? Kind.DEAD : Kind.COMPLETED);
    }
}
