package io.duetime.internal.type;

import io.duetime.GroupOrder;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.history.ResultReader;
import io.duetime.internal.payload.PayloadCheck;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Store;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A type as one queue uses it.
 *
 * @param groups gives the type's groups: the declared ones, or for the admin API the stored ones, which takes a call
 * @param resolver applies the instance's settings to another type
 * @param actor whom the history names for its changes; empty for no one
 */
public record OpenType<T>(
        TaskType<T> type,
        Store store,
        PayloadCheck payloads,
        Supplier<Optional<GroupOrder>> groups,
        ResultReader results,
        TaskType.Customizer resolver,
        String actor) {
    public OpenType<T> actingAs(String name) {
        return new OpenType<>(type, store, payloads, groups, results, resolver, Checks.name("actor", name));
    }

    public Needs needs() {
        return Needs.of(type).by(actor);
    }

    public Placement place(Optional<String> group, int priority) {
        return Placement.of(type.name(), groups, group, priority);
    }

    public byte[] encode(T payload) {
        return payloads.encode(type, payload);
    }
}
