package io.duetime.spring.observability;

import java.util.List;

/** Hears of each reading of the cluster's state, on the sampler's thread. */
interface SampleListener {
    void onSample(List<TypeSample> types);

    default void onUnreachable() {}
}
