package io.duetime.jdbc.spring;

import io.duetime.jdbc.Transactions;
import javax.sql.DataSource;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Joins the transaction that Spring has on one data source, whether JDBC, MyBatis or JPA began it. */
final class SpringTransactions implements Transactions {
    @SuppressWarnings("serial")
    private static final class Manager extends DataSourceTransactionManager {
        Manager(DataSource dataSource) {
            super(dataSource);
        }

        boolean seesTransaction() {
            return isExistingTransaction(doGetTransaction());
        }
    }

    private final DataSource dataSource;
    private final JdbcTemplate jdbc;
    private final Manager manager;

    SpringTransactions(DataSource dataSource) {
        this.dataSource = dataSource;
        this.jdbc = new JdbcTemplate(dataSource);
        this.manager = new Manager(dataSource);
    }

    @Override
    public void join(Work work, Runnable afterCommit) {
        if (!TransactionSynchronizationManager.isActualTransactionActive() && !isOnOurDataSource()) {
            new TransactionTemplate(manager).executeWithoutResult(status -> run(work));
            afterCommit.run();
            return;
        }
        if (!isOnOurDataSource()) {
            throw new IllegalTransactionStateException(
                    "The current transaction is not on the outbox's DataSource, so"
                            + " the task would not commit with it. Give each DataSource its own outbox, by SpringOutbox.builder");
        } else if (!TransactionSynchronizationManager.isSynchronizationActive()) {
            throw new IllegalTransactionStateException("The current transaction has ended, so the outbox's row would"
                    + " never commit. Call it earlier, as in the phase BEFORE_COMMIT, or in a new transaction");
        }
        run(work);
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                afterCommit.run();
            }
        });
    }

    /**
     * Any use of a data source binds a connection to the thread, also within another one's transaction. Spring marks
     * such a one as synchronized. JPA's is not marked, and a JDBC transaction's is, but is also known to its manager.
     */
    private boolean isOnOurDataSource() {
        return TransactionSynchronizationManager.getResource(dataSource) instanceof ConnectionHolder bound
                && (!bound.isSynchronizedWithTransaction() || manager.seesTransaction());
    }

    private void run(Work work) {
        var unused = jdbc.execute((ConnectionCallback<Boolean>) connection -> {
            work.run(connection);
            return true;
        });
    }
}
