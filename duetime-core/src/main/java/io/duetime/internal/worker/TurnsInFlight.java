package io.duetime.internal.worker;

import io.duetime.internal.support.Ticks;
import java.util.ArrayList;
import java.util.List;

/**
 * A worker's unanswered turns at one partition, the oldest first. Redis keeps one receipt per caller, so each of them
 * has a track of its own, which names its receipt.
 */
final class TurnsInFlight {
    private final Overlap overlap;

    /** Replaced as a whole, since other threads read it. */
    private volatile List<TurnInFlight> turns = List.of();

    TurnsInFlight(Overlap overlap) {
        this.overlap = overlap;
    }

    List<TurnInFlight> all() {
        return turns;
    }

    boolean isEmpty() {
        return turns.isEmpty();
    }

    /** Returns when the oldest was sent, or {@link Ticks#NEVER}. May be called from any thread. */
    long oldestSentAt() {
        List<TurnInFlight> current = turns;
        return current.isEmpty() ? Ticks.NEVER : current.get(0).sentAt();
    }

    /** Returns the tick from which another turn may go, or {@link Ticks#NEVER} if it must wait for an answer. */
    long roomAt(int slotsForBacklog, long now) {
        if (turns.isEmpty()) {
            return 0;
        }
        return overlap.nextTurnAt(
                turns.size(), oldestSentAt(), turns.get(turns.size() - 1).sentAt(), slotsForBacklog, now);
    }

    int freeTrack() {
        int taken = 0;
        for (TurnInFlight turn : turns) {
            taken |= 1 << turn.track();
        }
        return Integer.numberOfTrailingZeros(~taken);
    }

    List<Leases.Reported> reported() {
        List<Leases.Reported> reported = new ArrayList<>(turns.size());
        turns.forEach(turn -> reported.add(turn.reported()));
        return reported;
    }

    int reservedSlots(long now) {
        int reserved = 0;
        for (TurnInFlight turn : turns) {
            reserved += turn.reservedSlots(now);
        }
        return reserved;
    }

    long lookAt(long now) {
        long time = Ticks.NEVER;
        for (TurnInFlight turn : turns) {
            time = Math.min(time, turn.lookAt(now));
        }
        return time;
    }

    void add(TurnInFlight turn) {
        List<TurnInFlight> more = new ArrayList<>(turns);
        more.add(turn);
        turns = more;
    }

    void removeAnswered(TurnInFlight turn, long now) {
        overlap.noteRoundTrip(turn.sentAt(), now);
        List<TurnInFlight> others = new ArrayList<>(turns);
        others.remove(turn);
        turns = others;
    }
}
