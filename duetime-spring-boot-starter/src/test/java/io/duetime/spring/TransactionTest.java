package io.duetime.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NESTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRES_NEW;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_SUPPORTS;

import io.duetime.StoreException;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.testsupport.RedisServer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

class TransactionTest {
    /** The state in which the handler found each order. */
    private final Map<Long, List<String>> seen = new ConcurrentHashMap<>();

    private ApplicationContext context;
    private JdbcTemplate jdbc;
    private TaskQueue<Long> checks;

    static class Handlers {
        private final JdbcTemplate jdbc;
        private final TransactionTest test;

        Handlers(JdbcTemplate jdbc, TransactionTest test) {
            this.jdbc = jdbc;
            this.test = test;
        }

        @TaskHandler("check")
        void check(long id) {
            test.seen.put(id, jdbc.queryForList("select state from orders where id = ?", String.class, id));
        }

        @Transactional
        @TaskHandler("insert")
        void insert(long id) {
            jdbc.update("insert into orders values (?, 'open')", id);
            if (id < 0) {
                throw new IllegalStateException("after the insert");
            }
        }
    }

    @Test
    void callsATransactionalHandlerThroughItsProxy() {
        in(Apps.connected(), () -> {
            Apps.queue(context, "insert", Long.class)
                    .scheduleAll(List.of(Task.of(1L), Task.of(-1L).id("failing")));
            Apps.runDue(context);

            assertThat(rows()).containsExactly(1L);
            assertThat(Apps.queue(context, "insert", Long.class)
                            .find("failing")
                            .orElseThrow()
                            .lastError()
                            .orElseThrow())
                    .contains("after the insert");
        });
    }

    @Test
    void theHandlerSeesTheCommittedRow() {
        in(Apps.connected(), () -> {
            transaction(PROPAGATION_REQUIRED, true, () -> {
                place(1);
                Apps.runDue(context);
                assertThat(seen).isEmpty();
            });
            Apps.runDue(context);

            assertThat(seen).containsExactly(Map.entry(1L, List.of("open")));
        });
    }

    @Test
    void nothingRunsAfterARollback() {
        in(Apps.connected(), () -> {
            transaction(PROPAGATION_REQUIRED, false, () -> place(1));
            transaction(PROPAGATION_REQUIRED, true, () -> place(2));
            Apps.runDue(context);

            assertThat(seen).containsOnlyKeys(2L);
        });
    }

    @ParameterizedTest
    @CsvSource({"true,false", "false,true", "true,true"})
    void aNewInnerTransactionIsIndependent(boolean outerCommits, boolean innerCommits) {
        in(Apps.connected(), () -> {
            transaction(PROPAGATION_REQUIRED, outerCommits, () -> {
                place(1);
                transaction(PROPAGATION_REQUIRES_NEW, innerCommits, () -> place(2));
                place(3);
                assertThat(checks.find("1")).isEmpty();
                assertThat(checks.find("2").isPresent()).isEqualTo(innerCommits);
            });
            Apps.runDue(context);

            assertThat(seen.keySet()).isNotEmpty().containsExactlyInAnyOrderElementsOf(rows());
            assertThat(seen.containsKey(3L)).isEqualTo(outerCommits);
        });
    }

    @Test
    void aRollbackToASavepointDropsOnlyWhatCameAfterIt() {
        in(Apps.connected(), () -> {
            transaction(PROPAGATION_REQUIRED, true, () -> {
                transaction(PROPAGATION_NESTED, false, () -> place(1));
                place(2);
                transaction(PROPAGATION_NESTED, false, () -> place(3));
                transaction(PROPAGATION_NESTED, true, () -> place(4));
            });
            Apps.runDue(context);

            assertThat(seen).containsOnlyKeys(2L, 4L);
        });
    }

    @Test
    void actsAtOnceWithoutATransaction() {
        in(Apps.connected(), () -> {
            place(1);
            assertThat(checks.find("1")).isPresent();
            transaction(PROPAGATION_SUPPORTS, true, () -> {
                AfterCommit.cancel(checks, "1");
                assertThat(checks.find("1")).isEmpty();
            });
        });
    }

    @Test
    void appliesChangesInTheOrderOfTheirCalls() {
        Instant later = Instant.parse("2100-01-01T00:00:00Z");
        in(Apps.connected(), () -> {
            transaction(PROPAGATION_REQUIRED, true, () -> {
                AfterCommit.scheduleAll(
                        checks, List.of(Task.of(1L).id("1"), Task.of(2L).id("2")));
                AfterCommit.cancel(checks, "1");
                AfterCommit.schedule(checks, Task.of(2L).id("2").at(later).replacing());
            });

            assertThat(checks.find("1")).isEmpty();
            assertThat(checks.find("2").orElseThrow().dueAt()).isEqualTo(later);
        });
    }

    @Test
    void badInputRollsTheTransactionBack() {
        in(Apps.connected(), () -> {
            List<Runnable> mistakes = List.of(
                    () -> AfterCommit.schedule(checks, Task.of(1L).at(Instant.MAX)),
                    () -> AfterCommit.scheduleAll(checks, List.of(Task.of(1L).at(Instant.MAX))),
                    () -> AfterCommit.cancel(checks, " "));
            for (Runnable mistake : mistakes) {
                assertThatThrownBy(() -> transaction(PROPAGATION_REQUIRED, true, () -> {
                            place(1);
                            mistake.run();
                        }))
                        .isInstanceOf(IllegalArgumentException.class);
            }

            assertThat(rows()).isEmpty();
            assertThat(checks.find("1")).isEmpty();
        });
    }

    @Test
    void survivesAnotherCallbackThatDefersMoreAndThrows() {
        in(Apps.connected(), () -> {
            assertThatThrownBy(() -> transaction(PROPAGATION_REQUIRED, true, () -> {
                        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                            @Override
                            public void afterCommit() {
                                AfterCommit.schedule(checks, Task.of(2L));
                                throw new IllegalStateException("mail server down");
                            }
                        });
                        place(1);
                    }))
                    .hasMessage("mail server down");
            Apps.runDue(context);

            assertThat(seen).containsOnlyKeys(1L, 2L);
        });
    }

    @Test
    void surfacesAFailureOfRedisAfterTheCommitAndItsOtherCallbacks() {
        AtomicBoolean cacheEvicted = new AtomicBoolean();
        try (RedisServer server = RedisServer.start()) {
            var app = Apps.unconnected()
                    .withPropertyValues("spring.data.redis.url=" + server.address(), "duetime.worker.enabled=false");
            in(app, () -> {
                place(1);
                server.call("CONFIG", "SET", "maxmemory", "1");

                assertThatThrownBy(() -> transaction(PROPAGATION_REQUIRED, true, () -> {
                            place(2);
                            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                                @Override
                                public void afterCommit() {
                                    cacheEvicted.set(true);
                                }
                            });
                            place(3);
                        }))
                        .isInstanceOf(AfterCommitException.class)
                        .hasMessageContainingAll(
                                "has committed", "schedule 2 of type check", "schedule 3 of type check")
                        .hasCauseInstanceOf(StoreException.class);
                assertThat(rows()).containsExactly(1L, 2L, 3L);
                assertThat(cacheEvicted).isTrue();
            });
        }
    }

    private void in(ApplicationContextRunner app, Runnable test) {
        app.withUserConfiguration(Database.class, Handlers.class)
                .withBean(TransactionTest.class, () -> this)
                .run(started -> {
                    context = started;
                    jdbc = started.getBean(JdbcTemplate.class);
                    checks = Apps.queue(started, "check", Long.class);
                    test.run();
                });
    }

    private void transaction(int propagation, boolean commit, Runnable work) {
        TransactionTemplate template = new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
        template.setPropagationBehavior(propagation);
        template.executeWithoutResult(status -> {
            work.run();
            if (!commit) {
                status.setRollbackOnly();
            }
        });
    }

    private void place(long id) {
        jdbc.update("insert into orders values (?, 'open')", id);
        AfterCommit.schedule(checks, Task.of(id).id(Long.toString(id)));
    }

    private List<Long> rows() {
        return jdbc.queryForList("select id from orders order by id", Long.class);
    }
}
