package io.duetime.internal.store.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.internal.store.records.Routing;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The keys of one partition, or of a namespace's registry. They share a hash tag. */
public final class Keys {
    private static final int CHANNELS = 8;

    private final String prefix;
    private final Map<ScriptSource, List<Object>> byScript = new ConcurrentHashMap<>();

    private Keys(String path, int slot) {
        prefix = "duetime:" + path + ":{" + SlotTags.of(slot) + "}:";
    }

    /** Partition 0 lies in the same slot for any count, and the others follow at even distances. */
    public static Keys ofPartition(String namespace, String type, int index, int count) {
        int first = Routing.bucket(encode(namespace) + ":" + encode(type), SlotTags.SLOTS);
        int slot = (first + index * SlotTags.SLOTS / count) % SlotTags.SLOTS;
        return new Keys(encode(namespace) + ":" + address(type, index), slot);
    }

    /** The plus sign keeps these keys apart from those of types, whose names have it percent-encoded. */
    public static Keys ofRegistry(String namespace) {
        return new Keys(encode(namespace) + ":+registry", Routing.bucket(encode(namespace), SlotTags.SLOTS));
    }

    /** They lie in the registry's slot. */
    public static Keys ofCalendars(String namespace) {
        return new Keys(encode(namespace) + ":+calendars", Routing.bucket(encode(namespace), SlotTags.SLOTS));
    }

    /** They lie in the registry's slot. */
    public static Keys ofAudit(String namespace) {
        return new Keys(encode(namespace) + ":+audit", Routing.bucket(encode(namespace), SlotTags.SLOTS));
    }

    /** They lie in the registry's slot. */
    public static Keys ofBatches(String namespace) {
        return new Keys(encode(namespace) + ":+batches", Routing.bucket(encode(namespace), SlotTags.SLOTS));
    }

    public static String address(String type, int index) {
        return encode(type) + ":" + index;
    }

    /** Types share a few channels, since a Redisson client can subscribe to only a few hundred. */
    public static String channel(String namespace, String type) {
        return "duetime:" + encode(namespace) + ":+wake:" + Routing.bucket(encode(type), CHANNELS);
    }

    List<Object> of(ScriptSource script) {
        return byScript.computeIfAbsent(
                script,
                unused -> script.keyNames().stream()
                        .<Object>map(name -> prefix + name)
                        .toList());
    }

    private static String encode(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("*", "%2A");
    }
}
