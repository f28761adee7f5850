package io.duetime.internal.handling;

import io.duetime.Handler;
import io.duetime.TaskInterceptor;
import io.duetime.TaskType;
import io.duetime.internal.payload.Payloads;
import java.util.List;
import java.util.Queue;

/** A plain handler: each task is a call of its own, and is ready as soon as it is claimed. */
public record OneByOne<T>(TaskType<T> type, Handler<? super T> handler) implements Handling {
    @Override
    public <C extends Claimed> Intake<C> intake(Queue<List<C>> ready, boolean manual) {
        return (task, now) -> ready.add(List.of(task));
    }

    @Override
    public void call(List<? extends Claimed> tasks, List<TaskInterceptor> interceptors) throws Exception {
        call(tasks.get(0), interceptors, 0);
    }

    private void call(Claimed task, List<TaskInterceptor> interceptors, int next) throws Exception {
        if (next == interceptors.size()) {
            handler.handle(Payloads.decode(type, task.payload()), task.context());
        } else {
            interceptors.get(next).aroundRun(task.context(), () -> call(task, interceptors, next + 1));
        }
    }
}
