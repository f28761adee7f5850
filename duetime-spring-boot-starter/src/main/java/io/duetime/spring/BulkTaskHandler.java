package io.duetime.spring;

import io.duetime.BulkHandler;
import io.duetime.BulkTask;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a bean's method the {@link BulkHandler} of a type. The method returns {@code void}, takes a {@code List} of
 * payloads or of {@link BulkTask}s, and is called through the bean's proxy. A {@link TaskHandler} method that takes a
 * {@code List} gets one task, whose payload is a list.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface BulkTaskHandler {
    /** The name of the type. May hold property placeholders and SpEL expressions. */
    String value();

    /** The most tasks in one call. {@code duetime.types.<name>.bulk-size} goes over it. */
    int size() default 100;
}
