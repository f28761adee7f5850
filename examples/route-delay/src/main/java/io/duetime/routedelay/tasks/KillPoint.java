package io.duetime.routedelay.tasks;

import io.duetime.TaskContext;
import io.duetime.TaskInterceptor;
import java.time.Duration;
import java.util.Optional;
import org.redisson.api.RBucket;
import org.springframework.stereotype.Component;

/**
 * Lets the replay kill a worker at the worst moment: a task has done its work, and Redis does not know yet. The first
 * worker to get there after the chosen time gives its process id and waits.
 */
@Component
public class KillPoint implements TaskInterceptor {
    private static final Duration WAIT_FOR_KILL = Duration.ofMinutes(1);

    private final RBucket<Long> from;
    private final RBucket<Long> victim;
    private final ReplayClock clock;

    KillPoint(SharedState state, ReplayClock clock) {
        this.from = state.value("kill-from", Long.class);
        this.victim = state.value("victim", Long.class);
        this.clock = clock;
    }

    public void arm(long time) {
        from.set(time);
    }

    public Optional<Long> victim() {
        return Optional.ofNullable(victim.get());
    }

    @Override
    public void aroundRun(TaskContext context, Invocation run) throws Exception {
        run.proceed();
        if (context.type().equals(RedisDelayQueueEnum.CAUSE_DIVISION.getQueueName())) {
            Long time = from.get();
            if (time != null
                    && clock.now() >= time
                    && victim.setIfAbsent(ProcessHandle.current().pid())) {
                Thread.sleep(WAIT_FOR_KILL.toMillis());
            }
        }
    }
}
