package io.duetime.limits;

import io.duetime.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Measures how densely runs started. */
final class Starts {
    private Starts() {}

    static int mostWithin(Duration window, Collection<Instant> starts) {
        List<Instant> sorted = starts.stream().sorted().toList();
        int most = 0;
        int first = 0;
        for (int last = 0; last < sorted.size(); last++) {
            while (!sorted.get(first).plus(window).isAfter(sorted.get(last))) {
                first++;
            }
            most = Math.max(most, last - first + 1);
        }
        return most;
    }

    static List<Task<String>> tasks(int count) {
        return Collections.nCopies(count, Task.of("look up"));
    }
}
