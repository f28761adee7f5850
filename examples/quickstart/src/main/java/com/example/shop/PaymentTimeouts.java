package com.example.shop;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.spring.TaskHandler;
import java.time.Duration;
import org.springframework.stereotype.Service;

@Service
class PaymentTimeouts {
    private final Duetime duetime;
    private final Orders orders;

    PaymentTimeouts(Duetime duetime, Orders orders) {
        this.duetime = duetime;
        this.orders = orders;
    }

    // sample: quickstart
    record CloseOrder(long orderId) {}

    static final TaskType<CloseOrder> CLOSE = TaskType.of("close-order", CloseOrder.class);

    void start(long orderId, Duration paymentWindow) {
        var task = Task.of(new CloseOrder(orderId)).id("order-" + orderId).after(paymentWindow);
        duetime.queue(CLOSE).schedule(task);
    }

    @TaskHandler("close-order")
    void close(CloseOrder task) {
        orders.closeIfUnpaid(task.orderId());
    }
    // end sample

    void cancel(long orderId) {
        duetime.queue(CLOSE).cancel("order-" + orderId);
    }
}
