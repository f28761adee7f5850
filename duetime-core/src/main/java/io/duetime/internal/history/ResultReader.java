package io.duetime.internal.history;

import io.duetime.DuetimeException;
import io.duetime.PayloadCodec;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** What one instance needs to read results: its codec, and the lanes that all its waits share. */
public final class ResultReader {
    /** Queues that declare a type differently share no lane, so that a wrong declaration fails alone. */
    private record Address(HistoryStore store, int partition) {}

    private final PayloadCodec codec;
    private final Map<Address, ReadLane> lanes = new ConcurrentHashMap<>();

    public ResultReader(PayloadCodec codec) {
        this.codec = codec;
    }

    CompletableFuture<Timeline> poll(HistoryStore store, String id) {
        return store.partitionOf(id)
                .thenCompose(
                        partition -> lanes.computeIfAbsent(new Address(store, partition), unused -> new ReadLane(store))
                                .read(id));
    }

    Object decode(byte[] stored, Type type, String task) {
        try {
            return type == byte[].class ? stored : codec.decode(stored, type);
        } catch (IOException | RuntimeException e) {
            throw new DuetimeException(
                    task + " has a result that cannot be read as " + type.getTypeName() + ": " + e.getMessage(), e);
        }
    }
}
