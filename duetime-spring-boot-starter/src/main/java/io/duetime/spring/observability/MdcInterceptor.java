package io.duetime.spring.observability;

import io.duetime.TaskContext;
import io.duetime.TaskInterceptor;
import java.util.List;
import org.slf4j.MDC;

/** Puts the run's type, group, id and attempt into the log context. */
final class MdcInterceptor implements TaskInterceptor {
    @Override
    public void aroundRun(TaskContext context, Invocation run) throws Exception {
        try (var type = MDC.putCloseable("duetime.type", context.type());
                var group = context.group()
                        .map(name -> MDC.putCloseable("duetime.group", name))
                        .orElse(null);
                var id = MDC.putCloseable("duetime.id", context.id());
                var attempt = MDC.putCloseable("duetime.attempt", Integer.toString(context.attempt()))) {
            run.proceed();
        }
    }

    /** A bulk has no one id, unless it has shrunk to the one task that fails. */
    @Override
    public void aroundBulk(List<TaskContext> contexts, Invocation run) throws Exception {
        try (var type = MDC.putCloseable("duetime.type", contexts.get(0).type());
                var size = MDC.putCloseable("duetime.bulk", Integer.toString(contexts.size()))) {
            if (contexts.size() == 1) {
                aroundRun(contexts.get(0), run);
            } else {
                run.proceed();
            }
        }
    }
}
