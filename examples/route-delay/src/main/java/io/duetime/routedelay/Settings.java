package io.duetime.routedelay;

import io.duetime.routedelay.analysis.Thresholds;

/** What every JVM of one replay is told. */
record Settings(String data, String zone, Thresholds thresholds, String redis, String namespace) {}
