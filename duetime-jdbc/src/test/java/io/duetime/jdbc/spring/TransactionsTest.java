package io.duetime.jdbc.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import io.duetime.jdbc.Outbox;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Insert;
import org.junit.jupiter.api.Test;
import org.mybatis.spring.SqlSessionFactoryBean;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.context.ApplicationContext;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

class TransactionsTest {
    @Entity
    @Table(name = "orders")
    static class Order {
        @Id
        long id;
    }

    interface OrderMapper {
        @Insert("insert into orders (id) values (#{id})")
        void insert(long id);
    }

    @Test
    void joinsAJdbcTransaction() {
        Apps.withDatabase()
                .run(app -> commitOneAndRollBackOne(
                        app, manager(app), id -> jdbc(app).update("insert into orders (id) values (?)", id)));
    }

    @Test
    void joinsAMyBatisTransaction() {
        Apps.withDatabase().run(app -> {
            SqlSessionFactoryBean factory = new SqlSessionFactoryBean();
            factory.setDataSource(app.getBean(DataSource.class));
            SqlSessionTemplate session = new SqlSessionTemplate(factory.getObject());
            session.getConfiguration().addMapper(OrderMapper.class);

            commitOneAndRollBackOne(app, manager(app), session.getMapper(OrderMapper.class)::insert);
        });
    }

    @Test
    void joinsAJpaTransaction() {
        Apps.withDatabase().run(app -> {
            LocalContainerEntityManagerFactoryBean factory = new LocalContainerEntityManagerFactoryBean();
            factory.setDataSource(app.getBean(DataSource.class));
            factory.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
            factory.setManagedTypes(PersistenceManagedTypes.of(Order.class.getName()));
            factory.afterPropertiesSet();
            try (EntityManagerFactory jpa = factory.getObject()) {
                EntityManager entities = SharedEntityManagerCreator.createSharedEntityManager(jpa);

                commitOneAndRollBackOne(app, new JpaTransactionManager(jpa), id -> {
                    Order order = new Order();
                    order.id = id;
                    entities.persist(order);
                });
            }
        });
    }

    @Test
    void followsInnerTransactionsAndSavepoints() {
        Apps.withDatabase().run(app -> {
            template(app, TransactionDefinition.PROPAGATION_REQUIRED).executeWithoutResult(outer -> {
                Apps.schedule(app, "outer, rolled back");
                template(app, TransactionDefinition.PROPAGATION_REQUIRES_NEW).executeWithoutResult(inner -> {
                    Apps.schedule(app, "inner");
                    template(app, TransactionDefinition.PROPAGATION_NESTED).executeWithoutResult(nested -> {
                        Apps.schedule(app, "nested, rolled back");
                        nested.setRollbackOnly();
                    });
                });
                outer.setRollbackOnly();
            });

            assertThat(Apps.relayed(app)).containsExactly("inner");
        });
    }

    @Test
    void outsideATransactionTheCallCommitsForItself() {
        Apps.withoutDatabase()
                .withBean(HikariDataSource.class, TransactionsTest::withoutAutoCommit)
                .run(app -> {
                    Apps.schedule(app, "none");
                    template(app, TransactionDefinition.PROPAGATION_SUPPORTS).executeWithoutResult(status -> {
                        jdbc(app).queryForList("select * from orders");
                        Apps.schedule(app, "supports");
                    });

                    assertThat(Apps.relayed(app)).containsExactlyInAnyOrder("none", "supports");
                });
    }

    @Test
    void relaysAfterTheCommitWithoutASweepAndWithOneConnection() {
        Apps.withoutDatabase()
                .withBean(HikariDataSource.class, () -> {
                    HikariDataSource pool = withoutAutoCommit();
                    pool.setMaximumPoolSize(1);
                    return pool;
                })
                .withPropertyValues("duetime.worker.manual-runs=false", "duetime.outbox.sweep-interval=1d")
                .run(app -> {
                    // The sweep at the start might find the first row, but not the second.
                    for (String id : List.of("first", "second")) {
                        new TransactionTemplate(manager(app)).executeWithoutResult(status -> Apps.schedule(app, id));
                        await().atMost(Duration.ofSeconds(60))
                                .until(() -> Apps.mail(app).find(id).isPresent());
                    }
                });
    }

    @Test
    void refusesATransactionOnAnotherDataSource() {
        Apps.withoutDatabase()
                .withBean(HikariDataSource.class, TransactionsTest::withoutAutoCommit)
                .run(app -> {
                    try (HikariDataSource other = Apps.newDatabase()) {
                        new TransactionTemplate(new DataSourceTransactionManager(other))
                                .executeWithoutResult(status -> {
                                    // This binds a connection of the outbox's data source, which no one will commit.
                                    jdbc(app).queryForList("select * from orders");

                                    assertThatThrownBy(() -> Apps.schedule(app, "a"))
                                            .isInstanceOf(IllegalTransactionStateException.class)
                                            .hasMessageContaining("not on the outbox's DataSource");
                                });
                    }
                });
    }

    @Test
    void refusesACallOnceTheTransactionHasEnded() {
        Apps.withDatabase().run(app -> {
            List<String> refusals = new ArrayList<>();
            new TransactionTemplate(manager(app))
                    .executeWithoutResult(status ->
                            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                                @Override
                                public void afterCompletion(int outcome) {
                                    try {
                                        Apps.schedule(app, "too late");
                                    } catch (IllegalTransactionStateException e) {
                                        refusals.add(e.getMessage());
                                    }
                                }
                            }));

            assertThat(refusals).singleElement().asString().contains("has ended");
        });
    }

    @Test
    void aFailedInsertIsOneOfSpringsExceptions() {
        Apps.withDatabase().run(app -> {
            jdbc(app).execute("drop table duetime_outbox");

            assertThatThrownBy(() -> Apps.schedule(app, "a")).isInstanceOf(DataAccessException.class);
        });
    }

    @Test
    void itsOwnStatementsNeverCommitTheCallersTransaction() {
        try (HikariDataSource pool = Apps.newDatabase()) {
            Apps.withoutDatabase()
                    .withBean(DataSource.class, () -> new TransactionAwareDataSourceProxy(pool))
                    .run(app -> {
                        new TransactionTemplate(manager(app)).executeWithoutResult(status -> {
                            Apps.schedule(app, "rolled back");
                            assertThat(app.getBean(Outbox.class).admin().stats().waiting())
                                    .isZero();
                            status.setRollbackOnly();
                        });

                        assertThat(Apps.relayed(app)).isEmpty();
                    });
        }
    }

    private static void commitOneAndRollBackOne(
            ApplicationContext app, PlatformTransactionManager manager, LongConsumer insertOrder) {
        for (long id : List.of(1L, 2L)) {
            new TransactionTemplate(manager).executeWithoutResult(status -> {
                insertOrder.accept(id);
                Apps.schedule(app, "order-" + id);
                if (id == 2) {
                    status.setRollbackOnly();
                }
            });
        }

        assertThat(jdbc(app).queryForList("select id from orders", Long.class)).containsExactly(1L);
        assertThat(Apps.relayed(app)).containsExactly("order-1");
    }

    private static HikariDataSource withoutAutoCommit() {
        HikariDataSource pool = Apps.newDatabase();
        pool.setAutoCommit(false);
        return pool;
    }

    private static TransactionTemplate template(ApplicationContext app, int propagation) {
        TransactionTemplate template = new TransactionTemplate(manager(app));
        template.setPropagationBehavior(propagation);
        return template;
    }

    private static PlatformTransactionManager manager(ApplicationContext app) {
        return new DataSourceTransactionManager(app.getBean(DataSource.class));
    }

    private static JdbcTemplate jdbc(ApplicationContext app) {
        return new JdbcTemplate(app.getBean(DataSource.class));
    }
}
