package io.duetime.jdbc.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.jdbc.Outbox;
import io.duetime.spring.DuetimeAutoConfiguration;
import io.duetime.spring.TaskHandler;
import io.duetime.test.AutoConfigureDuetimeTest;
import io.duetime.test.TestKit;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.JdbcTemplateAutoConfiguration;
import org.springframework.boot.autoconfigure.transaction.TransactionAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** The manual's order example, in an application that Boot puts together, under the test kit. */
@SpringBootTest(
        classes = ShopSampleTest.Shop.class,
        properties = {"duetime.outbox.create-table=true", "spring.main.banner-mode=off"})
@AutoConfigureDuetimeTest
class ShopSampleTest {
    @Configuration(proxyBeanMethods = false)
    @ImportAutoConfiguration({
        DataSourceAutoConfiguration.class,
        DataSourceTransactionManagerAutoConfiguration.class,
        JdbcTemplateAutoConfiguration.class,
        TransactionAutoConfiguration.class,
        DuetimeAutoConfiguration.class,
        OutboxAutoConfiguration.class
    })
    @Import(Orders.class)
    static class Shop {
        @Bean
        TaskQueue<CloseOrder> closings(Duetime duetime) {
            return duetime.queue(TaskType.of("close-order", CloseOrder.class));
        }
    }

    record CloseOrder(long orderId) {}

    static class Orders {
        private final JdbcTemplate jdbc;
        private final Outbox outbox;
        private final TaskQueue<CloseOrder> closings;

        Orders(JdbcTemplate jdbc, Outbox outbox, TaskQueue<CloseOrder> closings) {
            this.jdbc = jdbc;
            this.outbox = outbox;
            this.closings = closings;
        }

        // sample: outbox-orders
        @Transactional
        public void place(long id) {
            jdbc.update("insert into orders values (?, 'open')", id);
            outbox.schedule(
                    closings, Task.of(new CloseOrder(id)).id("order-" + id).after(Duration.ofMinutes(30)));
        }

        @Transactional
        public void pay(long id) {
            jdbc.update("update orders set state = 'paid' where id = ? and state = 'open'", id);
            outbox.cancel(closings, "order-" + id);
        }
        // end sample

        @TaskHandler("close-order")
        public void close(CloseOrder order) {
            jdbc.update("update orders set state = 'closed' where id = ? and state = 'open'", order.orderId());
        }
    }

    @Autowired
    Orders orders;

    @Autowired
    JdbcTemplate jdbc;

    @Autowired
    TransactionTemplate transactions;

    @Autowired
    TestKit kit;

    @Test
    void onlyTheOrdersThatCommittedAndStayedOpenGetARun() {
        jdbc.execute("create table orders (id bigint primary key, state varchar)");
        orders.place(1);
        orders.place(2);
        orders.pay(2);
        transactions.executeWithoutResult(status -> {
            orders.place(3);
            orders.pay(1);
            status.setRollbackOnly();
        });

        kit.advance(Duration.ofMinutes(30).minusMillis(1));
        assertThat(states()).containsExactly("open", "paid");
        kit.advance(Duration.ofMillis(1));

        assertThat(states()).containsExactly("closed", "paid");
        assertThat(kit.duetime().admin().stats("close-order").total(TypeStats.Total.STARTED))
                .isEqualTo(1);
    }

    private List<String> states() {
        return jdbc.queryForList("select state from orders order by id", String.class);
    }
}
