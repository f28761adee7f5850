package io.duetime.faults.run;

import io.duetime.Duetime;
import io.duetime.Recurrence;
import io.duetime.ScheduleResult;
import io.duetime.StoreException;
import io.duetime.Task;
import io.duetime.TaskQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** Makes calls, and journals each with its answer. */
final class Producer {
    private final Map<JobType, TaskQueue<Job>> queues = new EnumMap<>(JobType.class);
    private final Journal journal;
    private final LongAdder confirmed = new LongAdder();

    Producer(Duetime duetime, Journal journal) {
        for (JobType type : JobType.values()) {
            queues.put(type, duetime.queue(type.type()));
        }
        this.journal = journal;
    }

    long confirmed() {
        return confirmed.sum();
    }

    void schedule(Task<Job> task) {
        write(List.of(task), () -> List.of(queueOf(task).schedule(task)));
    }

    /** The tasks must be of one type. */
    void scheduleAll(List<Task<Job>> tasks) {
        write(tasks, () -> queueOf(tasks.get(0)).scheduleAll(tasks));
    }

    void cancel(String id) {
        JobType type = JobType.of(id);
        TaskQueue<Job> queue = queues.get(type);
        long calledAt = Micros.now();
        Answer answer;
        try {
            answer = Answer.of(type.hasGroups() ? queue.group(JobType.keyOf(id)).cancel(id) : queue.cancel(id));
        } catch (StoreException e) {
            answer = Answer.of(e);
        }
        journal.add(new Event.Cancel(id, calledAt, Micros.now(), answer));
    }

    /** Puts a schedule that owes a run for each of its instants, and journals each instant as a write. */
    void repeat(String name, Instant first, Duration period, int times) {
        Recurrence recurrence = Recurrence.every(period)
                .startingAt(first)
                .endingAt(first.plus(period.multipliedBy(times - 1L)))
                .catchUp(times)
                .overlap(Recurrence.Overlap.ALLOW);
        long calledAt = Micros.now();
        Answer answer;
        try {
            answer = Answer.of(queues.get(JobType.PLAIN).schedules().put(name, recurrence, new Job(1, 0, false)));
        } catch (StoreException e) {
            answer = Answer.of(e);
        }
        long answeredAt = Micros.now();
        List<Event.Write> writes = new ArrayList<>();
        for (int i = 0; i < times; i++) {
            Instant instant = first.plus(period.multipliedBy(i));
            // An instant that passed during the call, if only by a stepped clock, may have come before the schedule.
            boolean mayHavePassed = Micros.of(instant.minus(ClockStep.SIZE)) <= answeredAt;
            Answer own = answer == Answer.CREATED && mayHavePassed ? Answer.UNKNOWN : answer;
            writes.add(new Event.Write(
                    Job.occurrenceId(name, instant), 1, false, Micros.of(instant), calledAt, answeredAt, own));
        }
        add(writes);
    }

    private TaskQueue<Job> queueOf(Task<Job> task) {
        return queues.get(JobType.of(task.id().orElseThrow()));
    }

    private void write(List<Task<Job>> tasks, Supplier<List<ScheduleResult>> call) {
        long calledAt = Micros.now();
        List<Answer> answers;
        try {
            answers = call.get().stream()
                    .map(result -> Answer.of(result.outcome()))
                    .toList();
        } catch (StoreException e) {
            answers = Collections.nCopies(tasks.size(), Answer.of(e));
        }
        long answeredAt = Micros.now();
        List<Event.Write> writes = new ArrayList<>();
        for (int i = 0; i < tasks.size(); i++) {
            Task<Job> task = tasks.get(i);
            long dueAt = task.at().map(Micros::of).orElse(calledAt + Micros.of(task.after()));
            String id = task.id().orElseThrow();
            writes.add(new Event.Write(
                    id, task.payload().version(), task.isReplacing(), dueAt, calledAt, answeredAt, answers.get(i)));
        }
        add(writes);
    }

    private void add(List<Event.Write> writes) {
        journal.addAll(writes);
        confirmed.add(
                writes.stream().filter(write -> write.answer().confirmsTask()).count());
    }
}
