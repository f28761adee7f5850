package io.duetime.internal.store;

import io.duetime.TaskType;
import io.duetime.internal.store.records.Feature;
import java.util.EnumSet;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What a call requires of the stored type. Calls with different needs share the type's partitions, so one that cannot
 * be met fails alone.
 *
 * @param partitions the count that the caller's {@link TaskType} sets, if it does
 * @param actor for whom the call is made, as the history is to say; empty for no one
 */
public record Needs(OptionalInt partitions, Set<Feature> features, String actor) {
    /** Takes the type as it is stored. */
    public static final Needs NONE = new Needs(OptionalInt.empty(), Set.of());

    public Needs(OptionalInt partitions, Set<Feature> features) {
        this(partitions, features, "");
    }

    public static Needs of(TaskType<?> type) {
        return new Needs(
                type.partitions(), type.groups().map(Feature::of).map(Set::of).orElse(Set.of()));
    }

    public Needs and(Set<Feature> others) {
        Needs all = this;
        for (Feature feature : others) {
            all = all.features.contains(feature) ? all : all.and(feature);
        }
        return all;
    }

    public Needs and(Feature feature) {
        Set<Feature> more = EnumSet.of(feature);
        more.addAll(features);
        return new Needs(partitions, more, actor);
    }

    public Needs by(String name) {
        return new Needs(partitions, features, name);
    }
}
