package io.duetime.testsupport;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;

/** A data source through which a test sees, fails or holds up the outbox's own plain statements. */
public final class Tap {
    public interface Hook {
        void on(String sql) throws Exception;
    }

    /** Runs before a statement. What it throws is the statement's failure. */
    public volatile Hook before = sql -> {};

    /** Runs once the connection of a statement has gone back to the pool. */
    public volatile Hook after = sql -> {};

    public static boolean readsPage(String sql) {
        return sql.contains("ORDER BY id");
    }

    public void failDeletes() {
        before = sql -> {
            if (sql.startsWith("DELETE")) {
                throw new SQLException("The database is away");
            }
        };
    }

    /** Runs the action after the next read of a page, and after no other. */
    public void afterNextPage(Hook action) {
        after = sql -> {
            if (readsPage(sql)) {
                after = later -> {};
                action.on(sql);
            }
        };
    }

    public DataSource on(DataSource real) {
        return proxy(DataSource.class, real, (method, arguments, call) -> tap((Connection) call.call()));
    }

    private Connection tap(Connection real) {
        AtomicReference<String> last = new AtomicReference<>("");
        return proxy(Connection.class, real, (method, arguments, call) -> {
            Object result = call.call();
            if (method.equals("close")) {
                after.on(Objects.requireNonNull(last.get()));
            }
            return method.equals("createStatement") ? tap((Statement) result, last) : result;
        });
    }

    private Statement tap(Statement real, AtomicReference<String> last) {
        return proxy(Statement.class, real, (method, arguments, call) -> {
            if (method.startsWith("execute")) {
                last.set((String) arguments[0]);
                before.on((String) arguments[0]);
            }
            return call.call();
        });
    }

    private interface Around {
        Object run(String method, Object[] arguments, Callable<Object> call) throws Exception;
    }

    private static <T> T proxy(Class<T> api, T real, Around around) {
        InvocationHandler handler = (self, method, arguments) -> around.run(method.getName(), arguments, () -> {
            try {
                return method.invoke(real, arguments);
            } catch (InvocationTargetException e) {
                throw (Exception) e.getCause();
            }
        });
        return api.cast(Proxy.newProxyInstance(Tap.class.getClassLoader(), new Class<?>[] {api}, handler));
    }
}
