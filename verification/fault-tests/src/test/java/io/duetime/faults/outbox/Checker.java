package io.duetime.faults.outbox;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Holds what Redis did against the rows that committed. A task may run again after a fault, so runs cannot show that a
 * row was applied twice. Redis's count of stored tasks does.
 */
final class Checker {
    enum Breach {
        LOST,
        NOT_COMMITTED,
        NOT_ONCE,
        OUT_OF_ORDER,
        WRONG_STATE_OF_ID,
        LEFT_OVER
    }

    record Violation(Breach breach, String detail) {}

    private final Evidence evidence;
    private final List<Violation> violations = new ArrayList<>();
    private final Map<String, Entry> toRun = new HashMap<>();
    private final Map<String, Evidence.Waiting> toWait = new HashMap<>();
    private long toStore;

    private Checker(Evidence evidence) {
        this.evidence = evidence;
    }

    static List<Violation> check(Evidence evidence) {
        Checker checker = new Checker(evidence);
        evidence.committed().stream()
                .sorted(Comparator.comparingInt(Entry::step))
                .forEach(checker::expect);
        checker.checkRuns();
        checker.checkIds();
        checker.checkCounts();
        return checker.violations;
    }

    /** Does to a model what the entry's change must do to Redis. */
    private void expect(Entry entry) {
        switch (entry.action()) {
            case PLAIN, ORDERED -> {
                toRun.put(entry.token(), entry);
                toStore++;
            }
            case SCHEDULE, REPLACE -> {
                if (entry.action() == Entry.Action.REPLACE || !toWait.containsKey(entry.id())) {
                    toWait.put(entry.id(), new Evidence.Waiting(entry.token(), entry.dueAt()));
                    toStore++;
                }
            }
            case RESCHEDULE ->
                toWait.computeIfPresent(entry.id(), (id, task) -> new Evidence.Waiting(task.token(), entry.dueAt()));
            case CANCEL -> toWait.remove(entry.id());
        }
    }

    private void checkRuns() {
        Set<String> unseen = new HashSet<>(toRun.keySet());
        Map<String, Integer> lastStepByGroup = new HashMap<>();
        for (String token : evidence.runs()) {
            Entry entry = toRun.get(token);
            unseen.remove(token);
            if (entry == null) {
                report(Breach.NOT_COMMITTED, token + " ran");
            } else if (entry.action() == Entry.Action.ORDERED) {
                Integer before = lastStepByGroup.put(entry.subject(), entry.step());
                if (before != null && before > entry.step()) {
                    report(Breach.OUT_OF_ORDER, entry + " ran after step " + before);
                }
            }
        }
        unseen.forEach(token -> report(Breach.LOST, toRun.get(token) + " never ran"));
    }

    private void checkIds() {
        Stream.concat(toWait.keySet().stream(), evidence.keyed().keySet().stream())
                .distinct()
                .filter(id -> !toWait.containsKey(id)
                        || !toWait.get(id).equals(evidence.keyed().get(id)))
                .forEach(id -> report(
                        Breach.WRONG_STATE_OF_ID, id + " is " + evidence.keyed().get(id) + ", not " + toWait.get(id)));
    }

    private void checkCounts() {
        if (evidence.stored() != toStore) {
            report(Breach.NOT_ONCE, "Redis stored " + evidence.stored() + " tasks, not " + toStore);
        }
        if (evidence.rowsLeft() > 0 || evidence.markersLeft() > 0) {
            report(Breach.LEFT_OVER, evidence.rowsLeft() + " rows and " + evidence.markersLeft() + " markers");
        }
    }

    private void report(Breach breach, String detail) {
        violations.add(new Violation(breach, detail));
    }
}
