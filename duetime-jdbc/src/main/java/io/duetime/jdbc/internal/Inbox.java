package io.duetime.jdbc.internal;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** What other threads ask of the relay's thread, which sleeps here until there is something. */
final class Inbox {
    /** Past this, a sweep is cheaper than looking up each route. */
    private static final int MAX_ROUTES = 10_000;

    private final Set<Long> routes = new LinkedHashSet<>();
    private boolean wantsSweep;
    private boolean isClosed;

    synchronized void addRoutes(Collection<Long> more) {
        if (routes.size() + more.size() > MAX_ROUTES) {
            wantsSweep = true;
        } else {
            routes.addAll(more);
        }
        notifyAll();
    }

    synchronized void askForSweep() {
        wantsSweep = true;
        notifyAll();
    }

    /** Makes the thread work out anew how long it may sleep. */
    synchronized void wake() {
        notifyAll();
    }

    synchronized void close() {
        isClosed = true;
        notifyAll();
    }

    synchronized boolean isClosed() {
        return isClosed;
    }

    synchronized List<Long> takeRoutes(int limit) {
        List<Long> taken = routes.stream().limit(limit).toList();
        taken.forEach(routes::remove);
        return taken;
    }

    synchronized boolean takeWishForSweep() {
        boolean wanted = wantsSweep;
        wantsSweep = false;
        return wanted;
    }

    /** Returns once there is a request, or the thread's own work is due. */
    synchronized void await(LongSupplier nanosUntilOwnWork) throws InterruptedException {
        long left;
        while (routes.isEmpty() && !wantsSweep && !isClosed && (left = nanosUntilOwnWork.getAsLong()) > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }
}
