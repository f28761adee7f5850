package io.duetime.jdbc.spring;

import io.duetime.jdbc.Outbox;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of the outbox.
 *
 * @param enabled Whether there is an Outbox bean for the application's only or primary DataSource.
 * @param table The table's name, with its schema if need be.
 * @param createTable Whether the table is created at the start if it is missing.
 * @param sweepInterval How often this instance looks for rows that nobody has relayed.
 * @param lateAfter How long a row may wait before an alert.
 */
@ConfigurationProperties(prefix = "duetime.outbox", ignoreUnknownFields = false)
record OutboxProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("duetime_outbox") String table,
        @DefaultValue("false") boolean createTable,
        @DefaultValue("1s") Duration sweepInterval,
        @DefaultValue("1m") Duration lateAfter) {
    Outbox.Builder applyTo(Outbox.Builder builder) {
        builder.table(table.strip()).sweepInterval(sweepInterval);
        return createTable ? builder.createTable() : builder;
    }
}
