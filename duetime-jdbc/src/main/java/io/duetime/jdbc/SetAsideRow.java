package io.duetime.jdbc;

import io.duetime.jdbc.internal.Inspection;
import java.time.Instant;

/** A row that Redis will never take as it is. */
public final class SetAsideRow {
    private final Inspection.Entry entry;

    SetAsideRow(Inspection.Entry entry) {
        this.entry = entry;
    }

    /** Returns the row's id in the table. */
    public long id() {
        return entry.id();
    }

    /** Returns the name of the task's type. */
    public String type() {
        return entry.type();
    }

    /** Says what the row was to do, such as {@code cancel "order-42"}. */
    public String change() {
        return entry.change();
    }

    /** Returns when the application made the call, by the database's clock. */
    public Instant calledAt() {
        return entry.calledAt();
    }

    public String reason() {
        return entry.reason();
    }

    /** Tells whether a later change to its id or ordered group has been applied, so that a retry would break their order. */
    public boolean isOvertaken() {
        return entry.isOvertaken();
    }

    @Override
    public String toString() {
        return "row " + id() + ", " + change() + " of type " + type()
                + (isOvertaken() ? ", overtaken by a later change: " : ": ") + reason();
    }
}
