package io.duetime.history;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Task;
import io.duetime.TaskEvent;
import io.duetime.TaskEvent.Kind;
import io.duetime.TaskHistory;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Scenario;
import io.duetime.internal.store.records.Verdict;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens to an id, its history has no gap, and agrees with the task and with the type's totals. */
class HistoryModelTest {
    private static final List<String> IDS = List.of("a", "b", "c", "d", "e");
    private static final List<Verdict> REPORTS = List.of(
            Verdict.COMPLETED, Verdict.RETRIED, Verdict.SNOOZED, Verdict.RELEASED, Verdict.FAILED, Verdict.LOST);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Set<String> running = new LinkedHashSet<>();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void theEventsAccountForEveryChange(int seed) {
        Random random = new Random(seed);
        Scenario scenario = new Scenario(
                fixture, TaskType.of("job", String.class).keepHistory(ofDays(7)).maxHistoryEvents(200));
        for (int step = 0; step < 400; step++) {
            String id = IDS.get(random.nextInt(IDS.size()));
            change(scenario, id, random);

            TaskHistory history = scenario.queue.history(id);
            Optional<TaskState> state = scenario.queue.find(id).map(TaskInfo::state);
            assertThat(history.gaps()).as("step %d: %s", step, history).isEmpty();
            assertThat(history.latest().map(TaskEvent::kind).equals(Optional.of(Kind.RUNNING)))
                    .isEqualTo(state.equals(Optional.of(TaskState.RUNNING)));
        }

        List<Kind> all = IDS.stream()
                .flatMap(id -> scenario.queue.history(id).events().stream())
                .map(TaskEvent::kind)
                .toList();
        Map.of(
                        Kind.COMPLETED,
                        TypeStats.Total.COMPLETED,
                        Kind.DEAD,
                        TypeStats.Total.DIED,
                        Kind.RETRIED,
                        TypeStats.Total.RETRIED)
                .forEach((kind, total) -> assertThat((long) Collections.frequency(all, kind))
                        .as("%s", kind)
                        .isPositive()
                        .isEqualTo(scenario.stats().total(total)));
    }

    private void change(Scenario scenario, String id, Random random) {
        TaskQueue<String> queue = scenario.queue;
        Task<String> task = Task.of(id).id(id);
        switch (random.nextInt(16)) {
            case 0, 1 -> queue.schedule(task);
            case 2 -> queue.schedule(task.replacing());
            case 3 -> queue.schedule(task.debounce(ofSeconds(1), ofSeconds(5)));
            case 4 -> queue.reschedule(id, ofSeconds(random.nextInt(2)));
            case 5 -> queue.cancel(id);
            case 6 -> scenario.duetime.admin().replayAllDead("job");
            case 7 -> {
                scenario.loseWorker();
                running.clear();
            }
            case 8, 9, 10 -> {
                fixture.clock.advance(ofSeconds(1));
                running.addAll(scenario.claim(IDS.size()));
            }
            default -> {
                if (running.remove(id)) {
                    scenario.end(id, REPORTS.get(random.nextInt(REPORTS.size())));
                }
            }
        }
    }
}
