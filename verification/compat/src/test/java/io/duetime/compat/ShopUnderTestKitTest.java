package io.duetime.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Task;
import io.duetime.test.AutoConfigureDuetimeTest;
import io.duetime.test.TestKit;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.annotation.DirtiesContext;

/** The application as its own tests would run it. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.NONE,
        properties = {"shop.sweep=@hourly", "duetime.outbox.create-table=true"})
@AutoConfigureDuetimeTest(startAt = "2030-01-01T00:10:00Z")
@DirtiesContext
class ShopUnderTestKitTest {
    @Test
    void runsTasksAndSchedulesAsTheClockMoves(@Autowired TestKit kit, @Autowired Shop.Journal journal) {
        Shop.Order order = new Shop.Order(1, kit.now());
        kit.duetime().queue(Shop.CLOSE).schedule(Task.of(order).id("order-1").after(Duration.ofMinutes(60)));

        kit.advance(Duration.ofHours(2));

        kit.assertTask(Shop.CLOSE, "order-1").hasCompleted();
        assertThat(journal.entries).containsExactly("swept", order, "swept");
    }
}
