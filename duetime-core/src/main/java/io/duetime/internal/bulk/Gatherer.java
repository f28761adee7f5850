package io.duetime.internal.bulk;

import io.duetime.internal.handling.Claimed;
import io.duetime.internal.handling.Intake;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/**
 * Collects claims into bulks. One turn brings at most 250 tasks from one partition, so a bulk stays open while further
 * turns fetch what was due when it opened. Tasks share a bulk only if {@link BulkSizes} gives them the same limit.
 */
final class Gatherer<C extends Claimed> implements Intake<C> {
    private final class OpenBulk {
        final List<C> tasks = new ArrayList<>();
        final int limit;
        final long openedAt;
        long bytes;

        OpenBulk(int limit, long openedAt) {
            this.limit = limit;
            this.openedAt = openedAt;
        }

        /** Tells whether its tasks have failed or lost a worker before. */
        boolean isShrunk() {
            return limit < sizes.size();
        }
    }

    private final Queue<List<C>> ready;
    private final BulkSizes sizes;
    private final int maxBytes;
    private final long lingerNanos;
    private final long patienceNanos;
    private final Duration longestHold;
    private final List<OpenBulk> open = new ArrayList<>();

    /** Follows the latest claim, since the next tasks in line tend to be like it. So we claim few that must wait. */
    private int tasksPerSlot;

    /** A bulk waits for due tasks for at most {@code patience} beyond its linger, and as long again for a slot. */
    Gatherer(Queue<List<C>> ready, BulkSizes sizes, int maxBytes, Duration linger, Duration patience) {
        this.ready = ready;
        this.sizes = sizes;
        this.maxBytes = maxBytes;
        this.lingerNanos = linger.toNanos();
        this.patienceNanos = patience.toNanos();
        this.longestHold = linger.plus(patience.multipliedBy(2));
        this.tasksPerSlot = sizes.size();
    }

    @Override
    public void add(C task, long now) {
        int limit = sizes.limitFor(task.claim().state());
        int bytes = task.claim().body().length;
        tasksPerSlot = Math.max(1, Math.min(limit, maxBytes / bytes));
        OpenBulk bulk = openBulkWithRoom(limit, bytes, now);
        bulk.tasks.add(task);
        bulk.bytes += bytes;
        if (bulk.tasks.size() >= limit || bulk.bytes + bytes > maxBytes) {
            close(bulk, 1);
        }
    }

    @Override
    public int tasksPerSlot() {
        return tasksPerSlot;
    }

    @Override
    public int room(int slots) {
        long room = (long) slots * tasksPerSlot;
        for (OpenBulk bulk : open) {
            // An open bulk takes the part of a slot that it has filled, by count or by bytes.
            room -= Math.max(
                    (long) bulk.tasks.size() * tasksPerSlot / bulk.limit, bulk.bytes * tasksPerSlot / maxBytes);
        }
        return (int) Math.max(0, room);
    }

    @Override
    public long release(int slots, Supply supply, long now) {
        boolean cannotGrow = slots > 0 && room(slots) == 0;
        long next = Ticks.NEVER;
        for (OpenBulk bulk : List.copyOf(open)) {
            long lingersUntil = bulk.openedAt + (bulk.isShrunk() ? 0 : lingerNanos);
            long waitsUntil = now < lingersUntil || !supply.hasMoreDueBy(lingersUntil, now - patienceNanos)
                    ? lingersUntil
                    : lingersUntil + patienceNanos;
            if (cannotGrow || now >= waitsUntil) {
                // These may be all the tasks of a bulk that was not full when it failed, and it must shrink too.
                close(bulk, bulk.isShrunk() ? BulkSizes.DIVISOR : 1);
            } else {
                next = Math.min(next, waitsUntil);
            }
        }
        return next;
    }

    @Override
    public void releaseAll() {
        List.copyOf(open).forEach(bulk -> close(bulk, 1));
    }

    @Override
    public boolean isEmpty() {
        return open.isEmpty();
    }

    @Override
    public Duration longestHold() {
        return longestHold;
    }

    private OpenBulk openBulkWithRoom(int limit, int bytes, long now) {
        for (OpenBulk bulk : open) {
            if (bulk.limit == limit) {
                if (bulk.tasks.size() < limit && bulk.bytes + bytes <= maxBytes) {
                    return bulk;
                }
                close(bulk, 1);
                break;
            }
        }
        OpenBulk bulk = new OpenBulk(limit, now);
        open.add(bulk);
        return bulk;
    }

    /** Moves one part at a time, so that no task is lost or doubled if an Error breaks this off. */
    private void close(OpenBulk bulk, int parts) {
        int partSize = (bulk.tasks.size() + parts - 1) / parts;
        while (!bulk.tasks.isEmpty()) {
            List<C> part = bulk.tasks.subList(0, Math.min(partSize, bulk.tasks.size()));
            ready.add(List.copyOf(part));
            part.clear();
        }
        open.remove(bulk);
    }
}
