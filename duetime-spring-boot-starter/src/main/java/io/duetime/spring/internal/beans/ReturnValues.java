package io.duetime.spring.internal.beans;

import io.duetime.TaskContext;
import io.duetime.TaskSignal;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.util.ObjectUtils;

/** Makes what a handler method returns the result of its task. */
final class ReturnValues {
    private static final List<Class<?>> JDK_PROMISES =
            List.of(Future.class, CompletionStage.class, Flow.Publisher.class);

    /** By name, since an application need not have them. Spring knows the last two only with a further library. */
    private static final Set<String> OTHER_PROMISES =
            Set.of("org.reactivestreams.Publisher", "kotlinx.coroutines.Job", "kotlinx.coroutines.flow.Flow");

    private static final ClassValue<Boolean> IS_UNFINISHED_WORK = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return JDK_PROMISES.stream().anyMatch(promise -> promise.isAssignableFrom(type))
                    || isOtherPromise(type)
                    || ReactiveAdapterRegistry.getSharedInstance().getAdapter(type) != null;
        }
    };

    private ReturnValues() {}

    /** Tells whether a value of this class stands for work that may still be going on, or not have begun. */
    static boolean isUnfinishedWork(Class<?> type) {
        return type != void.class && IS_UNFINISHED_WORK.get(type);
    }

    /** Null and an empty {@code Optional} leave alone a result that the method has set through its context. */
    static void keep(@Nullable Object returned, TaskContext context) {
        Object value = ObjectUtils.unwrapOptional(returned);
        if (value == null) {
            return;
        } else if (value instanceof TaskSignal signal) {
            // Whoever returns a signal means it. As a result, it would complete the task.
            throw signal;
        } else if (isUnfinishedWork(value.getClass())) {
            // A method that is declared to return Object passes the check at the start. No retry would mend it.
            throw TaskSignal.giveUp(
                    "The handler returned a " + value.getClass().getName() + ", so its work may not be done");
        }
        context.result(value);
    }

    private static boolean isOtherPromise(Class<?> type) {
        return OTHER_PROMISES.contains(type.getName())
                || Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                        .anyMatch(ReturnValues::isOtherPromise);
    }
}
