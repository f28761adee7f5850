package io.duetime.dashboard.internal.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Items, and the cursor of the next page if there is one. */
record Listing<T>(List<T> items, @Nullable String next) {
    static <T> Listing<T> of(List<T> items) {
        return new Listing<>(items, null);
    }
}
