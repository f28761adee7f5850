package com.example.shop;

import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.springframework.stereotype.Repository;

/** Stands in for a database. */
@Repository
class Orders {
    enum Status {
        UNPAID,
        PAID,
        CLOSED
    }

    private final ConcurrentMap<Long, Status> statuses = new ConcurrentHashMap<>();

    void add(long id) {
        statuses.putIfAbsent(id, Status.UNPAID);
    }

    void payIfUnpaid(long id) {
        statuses.replace(id, Status.UNPAID, Status.PAID);
    }

    /** Checks the status, since a task may run twice, or just as the payment arrives. */
    void closeIfUnpaid(long id) {
        statuses.replace(id, Status.UNPAID, Status.CLOSED);
    }

    Optional<Status> status(long id) {
        return Optional.ofNullable(statuses.get(id));
    }
}
