package io.duetime.faults.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the journals say of the flows, sorted by task and by parent. */
final class Flows {
    private final List<FlowEvent> events;
    private final List<FlowTask> tasks;
    private final Map<String, List<FlowTask>> byParent;
    private final List<Batch> batches;

    /** A batch that someone began to submit. It has no counts if Redis does not know it. */
    record Batch(String id, int members, int submits, boolean wasCancelled, Optional<FlowEvent.Counts> counts) {}

    Flows(List<FlowEvent> events) {
        this.events = events;
        Map<String, FlowEvent.Finish> finishes = index(FlowEvent.Finish.class, FlowEvent.Finish::run);
        Map<String, FlowEvent.Outcome> outcomes = index(FlowEvent.Outcome.class, FlowEvent.Outcome::run);
        Map<FlowEvent.TaskKey, FlowEvent.Recorded> histories =
                index(FlowEvent.Recorded.class, FlowEvent.Recorded::task);
        tasks = all(FlowEvent.Begin.class).stream()
                .map(begin -> new FlowTask.Attempt(
                        begin,
                        Optional.ofNullable(finishes.get(begin.run())),
                        Optional.ofNullable(outcomes.get(begin.run())).map(FlowEvent.Outcome::outcome)))
                .collect(Collectors.groupingBy(run -> run.begin().task()))
                .entrySet()
                .stream()
                .map(task -> new FlowTask(
                        task.getValue(),
                        histories.getOrDefault(
                                task.getKey(), new FlowEvent.Recorded(task.getKey(), List.of(), true, ""))))
                .toList();
        byParent = tasks.stream()
                .collect(Collectors.groupingBy(task -> task.piece().parent()));

        Map<String, FlowEvent.Counts> counts = index(FlowEvent.Counts.class, FlowEvent.Counts::batch);
        Set<String> cancelled =
                index(FlowEvent.CancelBatch.class, FlowEvent.CancelBatch::batch).keySet();
        batches = all(FlowEvent.Submit.class).stream()
                .collect(Collectors.groupingBy(submit -> submit, Collectors.counting()))
                .entrySet()
                .stream()
                .map(submits -> {
                    String id = submits.getKey().batch();
                    return new Batch(
                            id,
                            submits.getKey().members(),
                            submits.getValue().intValue(),
                            cancelled.contains(id),
                            Optional.ofNullable(counts.get(id)));
                })
                .toList();
    }

    <T> List<T> all(Class<T> kind) {
        return Journals.only(kind, events);
    }

    List<Batch> batches() {
        return batches;
    }

    Stream<FlowTask> tasks() {
        return tasks.stream();
    }

    Stream<FlowTask> tasksOf(FlowType type) {
        return tasks().filter(task -> task.type() == type);
    }

    /** The members of a batch, the shards of an occurrence, or the follow-ups of a run. */
    List<FlowTask> partsOf(String parent) {
        return childrenOf(parent)
                .filter(task -> task.type() != FlowType.FINAL_STEP)
                .toList();
    }

    List<FlowTask> stepsOf(String parent) {
        return childrenOf(parent)
                .filter(task -> task.type() == FlowType.FINAL_STEP)
                .toList();
    }

    private Stream<FlowTask> childrenOf(String parent) {
        return byParent.getOrDefault(parent, List.of()).stream();
    }

    private <T, K> Map<K, T> index(Class<T> kind, Function<T, K> key) {
        return all(kind).stream().collect(Collectors.toMap(key, event -> event, (first, second) -> second));
    }
}
