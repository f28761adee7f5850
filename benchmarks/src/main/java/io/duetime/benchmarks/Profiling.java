package io.duetime.benchmarks;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What is recorded of each timed step besides its time. */
record Profiling(@Nullable Path jfrDirectory, boolean commandStats) {}
