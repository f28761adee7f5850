package io.duetime.spring;

import io.duetime.Cron;
import io.duetime.Recurrence;
import io.duetime.TaskContext;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a bean's method on a schedule, once per cluster. The method takes nothing or a {@link TaskContext}. What it
 * returns is the occurrence's result, as with {@link TaskHandler}.
 *
 * <p>Give one of {@link #cron}, {@link #every} and {@link #fixedDelay}. The value {@code -} turns the schedule off. Each
 * text may hold property placeholders and SpEL expressions. Durations are written as in Spring Boot: {@code 30s} or {@code PT30S}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Recurring {
    /** Names both the type and its schedule. Default: {@code SimpleClassName.methodName}. */
    String name() default "";

    /** A {@link Cron} expression. */
    String cron() default "";

    /** The {@link Cron.Dialect} of the expression. Default: told by its number of fields. */
    String dialect() default "";

    /** The zone of the expression, such as {@code Asia/Shanghai}. Default: UTC, whatever the JVM's zone. */
    String zone() default "";

    /** The period of a fixed rate. */
    String every() default "";

    /** The time from the end of one occurrence to the next. */
    String fixedDelay() default "";

    /** The work calendar on whose workdays it fires. With {@link #every}, give a {@link #zone} too. */
    String onWorkdays() default "";

    /** A {@link Recurrence.DayOff}: {@code skip}, {@code next-workday} or {@code previous-workday}. */
    String onDayOff() default "";

    /** The window of {@link Recurrence#spread(java.time.Duration)}. */
    String spread() default "";

    /** How many of the latest missed times run, from 0 to 1,000. */
    int catchUp() default 1;

    /** What happens when a time comes while the previous occurrence is unfinished. */
    Recurrence.Overlap overlap() default Recurrence.Overlap.SKIP;

    /** How many tasks each occurrence has, from 1 to 256. {@link TaskContext#shard} tells them apart. */
    int shards() default 1;

    /** The name of a type that gets one task, with the payload {@code {}}, when all shards of an occurrence have completed. */
    String then() default "";
}
