package io.duetime;

import io.duetime.internal.check.Checks;
import io.duetime.internal.cron.CronParser;
import io.duetime.internal.cron.CronPattern;
import io.duetime.internal.cron.Describer;
import io.duetime.internal.cron.Syntax;
import io.duetime.internal.cron.ZonedTimes;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cron expression. Immutable.
 *
 * <p>Every dialect takes lists, ranges (also wrapping ones, as in {@code 22-2}), steps, names in any case, {@code ?},
 * {@code L}, {@code W}, {@code #}, and {@code @daily} with its kin.
 *
 * <p>When the clocks change, an expression that covers all 24 hours follows real time. Any other fires once at the end
 * of a gap for the times that the gap swallowed, and only in the first pass of a repeated hour.
 */
public final class Cron {
    private static final int MAX_PREVIEW = 10_000;

    /** The ways to read an expression. May gain constants. */
    public enum Dialect {
        /** Five fields, from the minute. Weekday 1 is Monday. If both day fields are restricted, one is enough. */
        UNIX,
        /** Six fields, from the second. Weekday 1 is Monday. Both day fields must match. */
        SPRING,
        /** Six fields and an optional year. Weekday 1 is Sunday. Only one day field may be restricted. */
        QUARTZ
    }

    private final String expression;
    private final Dialect dialect;
    private final CronPattern pattern;

    private Cron(String expression, Dialect dialect) {
        this.expression = expression;
        this.dialect = dialect;
        this.pattern = CronParser.parse(expression, Syntax.valueOf(dialect.name()));
    }

    /**
     * Reads five fields as Unix, six as Spring and seven as Quartz.
     *
     * @throws IllegalArgumentException as {@link #parse(String, Dialect)} does, and for six fields with {@code ?} and a
     *     weekday that Spring and Quartz read differently, such as a number
     */
    public static Cron parse(String text) {
        String expression = CronParser.normalize(text);
        return new Cron(
                expression, Dialect.valueOf(CronParser.detect(expression).name()));
    }

    /**
     * Reads an expression of up to 1,000 characters in this dialect.
     *
     * @throws IllegalArgumentException with the field and the reason, if it is malformed or can never fire
     */
    public static Cron parse(String text, Dialect dialect) {
        return new Cron(CronParser.normalize(text), Checks.notNull("dialect", dialect));
    }

    /** Returns the first time strictly after this one, a whole second, or nothing if its years have passed. */
    public Optional<Instant> next(Instant after, ZoneId zone) {
        return Optional.ofNullable(
                ZonedTimes.next(pattern, Checks.notNull("after", after), Checks.notNull("zone", zone)));
    }

    /** Returns the next times, up to 10,000, and fewer than asked for if they end. */
    public List<Instant> preview(Instant after, ZoneId zone, int count) {
        Checks.between("preview count", count, 0, MAX_PREVIEW);
        return Stream.iterate(next(after, zone), Optional::isPresent, last -> next(last.orElseThrow(), zone))
                .limit(count)
                .map(Optional::orElseThrow)
                .toList();
    }

    /** Says when it fires: in Simplified Chinese for a Chinese locale, else in English. The wording may change. */
    public String describe(Locale locale) {
        return Describer.describe(pattern, Checks.notNull("locale", locale));
    }

    /** Returns the text with single spaces and names in upper case. Parsed in its dialect, it gives an equal value. */
    public String expression() {
        return expression;
    }

    public Dialect dialect() {
        return dialect;
    }

    /** Compares {@link #expression} and {@link #dialect}, so two ways to write the same times differ. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cron that && expression.equals(that.expression) && dialect == that.dialect;
    }

    @Override
    public int hashCode() {
        return Objects.hash(expression, dialect);
    }

    @Override
    public String toString() {
        return expression;
    }
}
