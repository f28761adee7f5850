package io.duetime.spring.observability;

/** Hears of each reading of the cluster's state, on the sampler's thread. */
interface SampleListener {
    void onSample(Sample sample);
}
