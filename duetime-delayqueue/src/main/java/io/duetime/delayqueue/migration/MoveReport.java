package io.duetime.delayqueue.migration;

/** What an import or export of one queue did, or in a dry run would do. */
public final class MoveReport {
    private final String queue;
    private final long moved;
    private final long remaining;
    private final Leftovers leftovers;

    MoveReport(String queue, long moved, long remaining, Leftovers leftovers) {
        this.queue = queue;
        this.moved = moved;
        this.remaining = remaining;
        this.leftovers = leftovers;
    }

    public String queue() {
        return queue;
    }

    /** Returns how many messages were moved, those that an interrupted move had left halfway included. */
    public long moved() {
        return moved;
    }

    /** Returns how many more the source held at the end, because they were added meanwhile or are running. */
    public long remaining() {
        return remaining;
    }

    public Leftovers leftovers() {
        return leftovers;
    }

    /** Tells whether nothing remains and nothing was left. */
    public boolean isComplete() {
        return remaining == 0 && leftovers.count() == 0;
    }

    @Override
    public String toString() {
        return "MoveReport[" + queue + ", moved=" + moved + ", remaining=" + remaining + ", left=" + leftovers + "]";
    }
}
