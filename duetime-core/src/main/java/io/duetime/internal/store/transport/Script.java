package io.duetime.internal.store.transport;

import io.duetime.internal.store.records.Feature;
import io.duetime.internal.support.Bytes;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A Lua file, and how it may be called. The file's header describes its input and output. Thread-safe. */
public final class Script {
    private static final int USUAL_MAX_ITEMS = 250;

    /** What a script does, which decides whether a call waits for replicas. */
    public enum Effect {
        /** Reads, or a change that is simply made again if it is lost. */
        HARMLESS,
        /** A caller's write. It waits for replicas, and a failed call's outcome may be unknown. */
        WRITE,
        /** A worker's own change. From format 2 on it waits for replicas, since other tasks depend on it. */
        PROGRESS
    }

    /** Which writes may share one call. */
    public enum Sharing {
        ANY,
        /** The first item decides something for all, so each caller gets a call of its own. */
        NONE
    }

    private final String path;
    private final Effect effect;
    private final int maxItems;
    private final Sharing sharing;
    private final Map<Set<Feature>, ScriptSource> variants;
    private final byte[] actor;

    private Script(String path, Effect effect, int maxItems, Sharing sharing) {
        this(path, effect, maxItems, sharing, new ConcurrentHashMap<>(), Bytes.EMPTY);
    }

    private Script(
            String path,
            Effect effect,
            int maxItems,
            Sharing sharing,
            Map<Set<Feature>, ScriptSource> variants,
            byte[] actor) {
        this.variants = variants;
        this.actor = actor;
        this.path = path;
        this.effect = effect;
        this.maxItems = maxItems;
        this.sharing = sharing;
    }

    /** The path is relative to the Lua folder, and has no suffix. */
    public static Script of(String path, Effect effect) {
        return new Script(path, effect, USUAL_MAX_ITEMS, Sharing.ANY);
    }

    public static Script harmless(String path) {
        return of(path, Effect.HARMLESS);
    }

    public static Script write(String path) {
        return of(path, Effect.WRITE);
    }

    public Script sharing(Sharing value) {
        return new Script(path, effect, maxItems, value);
    }

    public Sharing sharing() {
        return sharing;
    }

    public Script maxItems(int count) {
        return new Script(path, effect, count, sharing);
    }

    public int maxItems() {
        return maxItems;
    }

    /** Returns a copy whose calls name this actor, unless it is empty. A copy shares no call with another script. */
    public Script by(String name) {
        return name.isEmpty() ? this : new Script(path, effect, maxItems, sharing, variants, Bytes.of(name));
    }

    byte[] actor() {
        return actor;
    }

    public String path() {
        return path;
    }

    Effect effect() {
        return effect;
    }

    /** Returns the variant for a partition that uses these features. */
    ScriptSource variant(Set<Feature> features) {
        return variants.computeIfAbsent(features, used -> ScriptSource.link(path, used));
    }
}
