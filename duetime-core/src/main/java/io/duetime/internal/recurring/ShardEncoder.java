package io.duetime.internal.recurring;

import io.duetime.Schedule;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.store.records.Sharding;
import io.duetime.internal.store.relay.TaskMessage;
import io.duetime.internal.support.Micros;
import io.duetime.internal.type.OpenType;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks and encodes a schedule's shards and final step. */
final class ShardEncoder {
    private static final int MAX_PAYLOAD_BYTES_OF_ALL = 4 << 20;
    private static final int MAX_FINAL_STEP_BYTES = 16 << 10;

    private ShardEncoder() {}

    /** Returns what a type must be able to hold for this schedule. */
    static Set<Feature> featuresOf(Schedule<?> schedule) {
        if (schedule.finalStep().isPresent()) {
            return Set.of(Feature.SHARDS, Feature.RELAY);
        }
        return schedule.shards() > 1 ? Set.of(Feature.SHARDS) : Set.of();
    }

    /** Returns the schedule's template, which is just the body if it has neither shards nor a final step. */
    static byte[] template(OpenType<?> type, Schedule<?> schedule, Body body) {
        if (featuresOf(schedule).isEmpty()) {
            return body.encode();
        }
        long bytes = (long) schedule.shards() * body.payload().length;
        if (bytes > MAX_PAYLOAD_BYTES_OF_ALL) {
            throw new IllegalArgumentException("Each of the " + schedule.shards() + " shards of schedule "
                    + Checks.quote(schedule.name()) + " gets the payload, which makes " + bytes
                    + " bytes, over the limit of " + MAX_PAYLOAD_BYTES_OF_ALL);
        }
        Optional<Sharding.FinalStep> step = schedule.finalStep().map(given -> encode(type, schedule.name(), given));
        return new Sharding(schedule.shards(), step).addTo(body.encode());
    }

    private static <S> Sharding.FinalStep encode(OpenType<?> source, String name, Schedule.FinalStep<S> step) {
        TaskType<S> type = source.resolver().customize(step.type());
        byte[] payload = source.payloads().encode(type, step.payload());
        if (payload.length > MAX_FINAL_STEP_BYTES) {
            throw new IllegalArgumentException("The final step of schedule " + Checks.quote(name) + " has a payload of "
                    + payload.length + " bytes, over the limit of " + MAX_FINAL_STEP_BYTES);
        }
        // With the schedule's name as their routing key, all its final steps go to one partition.
        String idPrefix = Checks.ROUTED_ID_PREFIX + name + "~then-";
        return new Sharding.FinalStep(
                TaskMessage.targetOf(type, Routing.keyOf(idPrefix)),
                idPrefix,
                new Body(0, Micros.NONE, 0, Map.of(), payload).encode());
    }
}
