package io.duetime.internal.store;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The Lua files beside this class. Each one's header describes its input and output. */
enum Script {
    SCHEDULE(Effect.WRITE),
    SCHEDULE_ONE(Effect.WRITE),
    RESCHEDULE(Effect.WRITE),
    CANCEL(Effect.WRITE),
    RECORD_STEPS(Effect.WRITE),
    REPLAY(Effect.WRITE),
    DELETE_DEAD(Effect.WRITE),
    CONFIGURE(Effect.WRITE),
    PUT_SCHEDULE(Effect.WRITE),
    REMOVE_SCHEDULE(Effect.WRITE),
    PAUSE_SCHEDULE(Effect.WRITE),
    RESUME_SCHEDULE(Effect.WRITE),
    TRIGGER_SCHEDULE(Effect.WRITE),
    TURN(Effect.OTHER),
    FIRE(Effect.OTHER),
    OPEN(Effect.OTHER),
    REGISTER(Effect.OTHER),
    FIND(Effect.OTHER),
    FIND_DEAD(Effect.OTHER),
    PAGE(Effect.OTHER),
    STATS(Effect.OTHER),
    FORECAST(Effect.OTHER),
    READ_HISTORY(Effect.OTHER),
    READ_SCHEDULES(Effect.OTHER),
    READ_TIME(Effect.OTHER),
    READ_TYPES(Effect.OTHER),
    READ_WORKERS(Effect.OTHER),
    INSPECT_SERVER(Effect.OTHER);

    private static final Map<Script, ScriptSource> SOURCES = new ConcurrentHashMap<>();

    private enum Effect {
        WRITE,
        OTHER
    }

    private final Effect effect;

    Script(Effect effect) {
        this.effect = effect;
    }

    /** Tells whether it is a caller's write, which has a receipt, waits for replicas and may end as "unknown". */
    boolean isWrite() {
        return effect == Effect.WRITE;
    }

    /** Returns the script for which this one is a shortcut, or else itself. */
    Script general() {
        return this == SCHEDULE_ONE ? SCHEDULE : this;
    }

    ScriptSource source() {
        return SOURCES.computeIfAbsent(
                this,
                script -> ScriptSource.link(name().toLowerCase(Locale.ROOT).replace('_', '-')));
    }
}
