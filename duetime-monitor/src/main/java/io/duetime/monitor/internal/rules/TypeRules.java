package io.duetime.monitor.internal.rules;

import io.duetime.Admin;
import java.util.List;

public final class TypeRules {
    private TypeRules() {}

    public static List<TypeRule> all(Patience patience, Admin admin) {
        return List.of(
                new LateBacklog(patience),
                new NoWorker(patience),
                new DeadTasks(),
                new StuckHandler(),
                new OverdueSchedule(patience),
                new GroupPausedByDeath(admin),
                new BatchWithoutWorker(patience),
                new LateRelay(patience.usual()));
    }
}
