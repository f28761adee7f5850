package io.duetime.benchmarks.dbscheduler;

import com.zaxxer.hikari.HikariDataSource;
import io.duetime.benchmarks.subject.OrderTable;
import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.SubjectLoop;
import io.duetime.benchmarks.subject.TransactionalSubject;
import io.duetime.benchmarks.subject.Transactions;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** db-scheduler, with each task stored in the transaction of its order. */
public final class InTransactionSubject extends DbSchedulerSubject implements TransactionalSubject {
    private static final ThreadLocal<Connection> TRANSACTION = new ThreadLocal<>();

    private final OrderTable orders;
    private volatile boolean isImmediate;

    private InTransactionSubject(Setup setup) throws SQLException {
        super(setup, new TransactionAwarePool());
        orders = new OrderTable(setup, WRITERS);
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(InTransactionSubject::new, Transactions.steps());
    }

    @Override
    public OrderTable orders() {
        return orders;
    }

    @Override
    public void schedule(SampleTask task) throws SQLException {
        orders.commit(task, transaction -> scheduleIn(transaction, task));
        if (isImmediate) {
            // enableImmediateExecution() would wake the poller before the commit, when it cannot see the task yet.
            scheduler.triggerCheckForDueExecutions();
        }
    }

    /** A batch of one is a single INSERT, whereas scheduleIfNotExists first looks for the task. */
    @Override
    public void scheduleIn(Connection transaction, SampleTask task) {
        TRANSACTION.set(transaction);
        try {
            scheduleAll(List.of(task));
        } finally {
            TRANSACTION.remove();
        }
    }

    @Override
    public void executeImmediately() {
        isImmediate = true;
    }

    @Override
    public void close() {
        super.close();
        orders.close();
    }

    /** Lends out the connection of the thread's transaction, as Spring's TransactionAwareDataSourceProxy does. */
    private static final class TransactionAwarePool extends HikariDataSource {
        @Override
        public Connection getConnection() throws SQLException {
            Connection transaction = TRANSACTION.get();
            if (transaction == null) {
                return super.getConnection();
            }
            return (Connection) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {Connection.class},
                    (proxy, method, arguments) ->
                            method.getName().equals("close") ? null : method.invoke(transaction, arguments));
        }
    }
}
