package com.example.shop;

import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/orders/{id}")
class OrderController {
    private final Orders orders;
    private final PaymentTimeouts timeouts;
    private final Duration paymentWindow;

    OrderController(Orders orders, PaymentTimeouts timeouts, @Value("${shop.payment-window}") Duration paymentWindow) {
        this.orders = orders;
        this.timeouts = timeouts;
        this.paymentWindow = paymentWindow;
    }

    @PostMapping
    ResponseEntity<String> place(@PathVariable long id) {
        // Schedule first: a crash between the two lines then leaves a harmless task, not an order that never closes.
        timeouts.start(id, paymentWindow);
        orders.add(id);
        return status(id);
    }

    @PostMapping("/payment")
    ResponseEntity<String> pay(@PathVariable long id) {
        orders.payIfUnpaid(id);
        timeouts.cancel(id);
        return status(id);
    }

    @GetMapping
    ResponseEntity<String> status(@PathVariable long id) {
        return ResponseEntity.of(orders.status(id).map(status -> status + "\n"));
    }
}
