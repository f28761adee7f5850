package io.duetime.jdbc.spring;

import io.duetime.Duetime;
import io.duetime.jdbc.Outbox;
import java.util.Objects;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

/** Begins an outbox that joins Spring's transactions, for an application that needs one per data source. */
public final class SpringOutbox {
    private SpringOutbox() {}

    /** The data source is the one that the transaction manager has. */
    public static Outbox.Builder builder(Duetime duetime, DataSource dataSource) {
        // The proxy would hand the outbox's own statements the caller's connection, and they would commit it.
        DataSource target = dataSource instanceof TransactionAwareDataSourceProxy proxy
                ? Objects.requireNonNull(proxy.getTargetDataSource())
                : dataSource;
        return Outbox.builder(duetime, target).transactions(new SpringTransactions(target));
    }
}
