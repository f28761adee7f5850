package io.duetime.delayqueue.message;

/** How Redisson packs a pending message. A Redisson reads only its own. May gain constants. */
public enum Layout {
    /** Redisson 3.21.1 and later. */
    CURRENT,
    /** Redisson 3.21.0 and earlier. */
    OLD
}
