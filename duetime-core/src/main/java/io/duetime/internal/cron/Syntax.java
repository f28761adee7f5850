package io.duetime.internal.cron;

/** The dialects, named as in the API. */
public enum Syntax {
    UNIX(5, 5, "5 (minute to day of week)"),
    SPRING(6, 6, "6 (second to day of week)"),
    QUARTZ(6, 7, "6 or 7 (second to day of week or year)");

    private final int minFields;
    private final int maxFields;
    final String fields;

    Syntax(int minFields, int maxFields, String fields) {
        this.minFields = minFields;
        this.maxFields = maxFields;
        this.fields = fields;
    }

    boolean takes(int fieldCount) {
        return fieldCount >= minFields && fieldCount <= maxFields;
    }
}
