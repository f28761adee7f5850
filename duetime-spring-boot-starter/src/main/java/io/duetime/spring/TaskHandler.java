package io.duetime.spring;

import io.duetime.TaskContext;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a bean's method the handler of a type. The method takes the payload and, if wanted, a {@link TaskContext},
 * and is called through the bean's proxy. What it returns is the task's {@link TaskContext#result}; that must not be a
 * future or a publisher.
 *
 * <p>If a {@link TaskType} or {@link TaskQueue} bean has the same type name, the handler shares its codec and settings.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface TaskHandler {
    /** The name of the type. May hold property placeholders and SpEL expressions. */
    String value();
}
