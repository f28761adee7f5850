package io.duetime;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A cron expression. Immutable. */
public final class Cron {
    /** The ways to read an expression. May gain constants. */
    public enum Dialect {
        UNIX,
        SPRING,
        QUARTZ
    }

    private Cron() {}

    public static Cron parse(String text) {
        throw new UnsupportedOperationException();
    }

    public static Cron parse(String text, Dialect dialect) {
        throw new UnsupportedOperationException();
    }

    public Optional<Instant> next(Instant after, ZoneId zone) {
        throw new UnsupportedOperationException();
    }

    public List<Instant> preview(Instant after, ZoneId zone, int count) {
        throw new UnsupportedOperationException();
    }

    public String describe(Locale locale) {
        throw new UnsupportedOperationException();
    }

    public String expression() {
        throw new UnsupportedOperationException();
    }

    public Dialect dialect() {
        throw new UnsupportedOperationException();
    }
}
