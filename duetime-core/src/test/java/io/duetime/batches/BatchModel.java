package io.duetime.batches;

import io.duetime.BatchState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One batch as docs/batches.md describes it: where each member is, and which final steps that has led to. */
final class BatchModel {
    enum Member {
        WAITING,
        RUNNING,
        RUNNING_CANCELLED,
        COMPLETED,
        DEAD,
        /** Its record was deleted, or it was replayed when the batch no longer cared. */
        DEAD_FOR_GOOD,
        CANCELLED
    }

    final Map<String, Member> members = new LinkedHashMap<>();
    final List<String> steps = new ArrayList<>();

    private final boolean thenAfterReplays;
    private BatchState state = BatchState.OPEN;
    private boolean isSealed;
    private boolean wasCancelled;

    BatchModel(boolean thenAfterReplays) {
        this.thenAfterReplays = thenAfterReplays;
    }

    BatchState state() {
        return state;
    }

    boolean isSealed() {
        return isSealed;
    }

    void seal() {
        isSealed = true;
        state = BatchState.RUNNING;
    }

    /** Tells whether the cancel changes anything. */
    boolean cancel() {
        boolean isInTime = state == BatchState.OPEN || state == BatchState.RUNNING || awaitsReplays();
        if (isInTime) {
            wasCancelled = true;
            cancelMembers();
        }
        return isInTime;
    }

    void passDeadline() {
        if (state == BatchState.OPEN) {
            cancelMembers();
        }
    }

    void cancelMember(String id) {
        members.computeIfPresent(id, (same, member) -> switch (member) {
            case WAITING -> Member.CANCELLED;
            case RUNNING -> Member.RUNNING_CANCELLED;
            default -> member;
        });
    }

    void loseWorkers() {
        members.replaceAll((id, member) -> switch (member) {
            case RUNNING -> Member.WAITING;
            case RUNNING_CANCELLED -> Member.CANCELLED;
            default -> member;
        });
    }

    void replay(String id) {
        boolean counts = !wasCancelled && (isSealed || state == BatchState.OPEN);
        members.put(id, counts ? Member.WAITING : Member.DEAD_FOR_GOOD);
    }

    /** Ends the batch if its members allow. */
    void review() {
        if (state == BatchState.OPEN || count(Member.WAITING, Member.RUNNING, Member.RUNNING_CANCELLED) > 0) {
            return;
        }
        if (state == BatchState.CANCELLING) {
            end(wasCancelled ? BatchState.CANCELLED : BatchState.FAILED, "orElse");
        } else if (state == BatchState.RUNNING || awaitsReplays()) {
            boolean allCompleted = count(Member.COMPLETED) == members.size();
            end(allCompleted ? BatchState.COMPLETED : BatchState.FAILED, allCompleted ? "then" : "orElse");
        }
    }

    /** The state, the total, and the completed, dead and cancelled members. */
    List<Object> counts() {
        return List.of(
                state,
                (long) members.size(),
                count(Member.COMPLETED),
                count(Member.DEAD, Member.DEAD_FOR_GOOD),
                count(Member.CANCELLED));
    }

    private boolean awaitsReplays() {
        return state == BatchState.FAILED && isSealed && thenAfterReplays;
    }

    private void cancelMembers() {
        state = BatchState.CANCELLING;
        members.keySet().forEach(this::cancelMember);
    }

    private void end(BatchState end, String step) {
        state = end;
        if (!steps.contains(step)) {
            steps.add(step);
        }
    }

    private long count(Member... kinds) {
        return members.values().stream().filter(List.of(kinds)::contains).count();
    }
}
