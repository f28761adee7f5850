package io.duetime.jdbc.spring;

import com.zaxxer.hikari.HikariDataSource;
import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.jdbc.Outbox;
import io.duetime.spring.DuetimeAutoConfiguration;
import io.duetime.spring.DuetimeRedis;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

/** Application contexts for tests, each with its own namespace and databases. */
final class Apps {
    static final TaskType<String> MAIL = TaskType.of("mail", String.class);

    private Apps() {}

    static ApplicationContextRunner withoutDatabase() {
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(
                        DuetimeAutoConfiguration.class,
                        OutboxAutoConfiguration.class,
                        OutboxObservabilityAutoConfiguration.class))
                .withBean(DuetimeRedis.class, () -> DuetimeRedis.of(SharedRedis.redisson()))
                .withPropertyValues(
                        "duetime.namespace=" + SharedRedis.namespace(),
                        "duetime.worker.manual-runs=true",
                        "duetime.outbox.create-table=true");
    }

    static ApplicationContextRunner withDatabase() {
        return withoutDatabase().withBean("dataSource", HikariDataSource.class, Apps::newDatabase);
    }

    static HikariDataSource newDatabase() {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl("jdbc:h2:mem:" + UUID.randomUUID()
                + ";INIT=create table if not exists orders (id bigint primary key, state varchar)");
        return pool;
    }

    static TaskQueue<String> mail(ApplicationContext app) {
        return app.getBean(Duetime.class).queue(MAIL);
    }

    static void schedule(ApplicationContext app, String id) {
        app.getBean(Outbox.class).schedule(mail(app), Task.of(id).id(id));
    }

    /** Relays, and returns the ids of the tasks that Redis then has. */
    static List<String> relayed(ApplicationContext app) {
        Duetime duetime = app.getBean(Duetime.class);
        duetime.runDue(Duration.ofSeconds(60));
        return duetime.admin().list(MAIL.name(), TaskState.WAITING, null, 100).items().stream()
                .map(TaskInfo::id)
                .toList();
    }
}
