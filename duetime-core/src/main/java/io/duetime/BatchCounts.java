package io.duetime;

/** How far a batch's members are. Each is in exactly one of the four counts. Final steps are not members. */
public interface BatchCounts {
    /** Returns how many members have been added so far. */
    long total();

    long completed();

    /** Returns how many have died and were not replayed, even if their dead records are gone. */
    long dead();

    /** Returns how many were cancelled or replaced, found their id taken, or were lost with Redis's data. */
    long cancelled();

    /** Returns how many wait or run. */
    default long unfinished() {
        return total() - completed() - dead() - cancelled();
    }
}
