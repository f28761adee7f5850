package io.duetime.faults.run;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import io.duetime.BatchState;
import io.duetime.RunOutcome;
import io.duetime.TaskEvent;
import java.util.List;

/** A journal's line on batches, shards, follow-ups, bulks or history. */
@JsonSubTypes({
    @JsonSubTypes.Type(FlowEvent.Submit.class),
    @JsonSubTypes.Type(FlowEvent.CancelBatch.class),
    @JsonSubTypes.Type(FlowEvent.Occurrence.class),
    @JsonSubTypes.Type(FlowEvent.Begin.class),
    @JsonSubTypes.Type(FlowEvent.Finish.class),
    @JsonSubTypes.Type(FlowEvent.Outcome.class),
    @JsonSubTypes.Type(FlowEvent.Bulk.class),
    @JsonSubTypes.Type(FlowEvent.Recorded.class),
    @JsonSubTypes.Type(FlowEvent.Counts.class)
})
sealed interface FlowEvent extends Event {

    /** A call of {@code submit} begins. The members include those that members will add. */
    record Submit(String batch, int members) implements FlowEvent {}

    record CancelBatch(String batch) implements FlowEvent {}

    /** An instant of a sharded schedule. It is owed if the schedule was confirmed before it. */
    record Occurrence(String name, int shards, boolean isOwed) implements FlowEvent {}

    record TaskKey(FlowType type, String id) {}

    /** A handler was entered. The piece's parent is the occurrence, for a shard and the final step of shards. */
    record Begin(String run, TaskKey task, Piece piece, long at) implements FlowEvent {}

    /** A handler did its work, or failed as planned. */
    record Finish(String run, boolean failed, long at) implements FlowEvent {}

    /** Redis took or refused a run's outcome. */
    record Outcome(String run, RunOutcome outcome) implements FlowEvent {}

    /** A bulk handler was called with these tasks. */
    record Bulk(List<String> ids) implements FlowEvent {}

    /**
     * A task's history after all work had ended.
     *
     * @param countedRun the result of the run that completed the task, which is that run's name; or else empty
     */
    record Recorded(TaskKey task, List<TaskEvent.Kind> events, boolean hasGaps, String countedRun)
            implements FlowEvent {}

    /** A batch after all work had ended. */
    record Counts(String batch, BatchState state, long total, long completed, long dead, long cancelled)
            implements FlowEvent {}
}
