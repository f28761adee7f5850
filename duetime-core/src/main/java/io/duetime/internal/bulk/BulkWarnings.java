package io.duetime.internal.bulk;

import io.duetime.Limits;
import io.duetime.TaskInterceptor;
import io.duetime.internal.check.Checks;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warns of settings that suit a plain handler, and would surprise the author of a bulk handler. */
public final class BulkWarnings {
    private static final Logger log = LoggerFactory.getLogger(BulkWarnings.class);

    private BulkWarnings() {}

    public static void logFor(InBulks<?> bulks, List<TaskInterceptor> interceptors) {
        Limits limits = bulks.options().limits();
        warnIfBelowSize(bulks, "concurrency", limits.concurrency());
        if (bulks.options().bulkLinger().compareTo(limits.ratePeriod()) < 0) {
            warnIfBelowSize(bulks, "rate", limits.rate());
        }
        for (TaskInterceptor interceptor : interceptors) {
            if (overrides(interceptor, "aroundRun") && !overrides(interceptor, "aroundBulk")) {
                log.warn(
                        "Interceptor {} has aroundRun but no aroundBulk, so the bulk handler of type {} runs without it",
                        interceptor.getClass().getName(),
                        Checks.quote(bulks.type().name()));
            }
        }
    }

    private static void warnIfBelowSize(InBulks<?> bulks, String kind, OptionalInt limit) {
        if (limit.orElse(Integer.MAX_VALUE) < bulks.size()) {
            log.warn(
                    "Type {} has a {} limit of {}, so its bulks never reach their size of {}: limits count tasks, not calls",
                    Checks.quote(bulks.type().name()),
                    kind,
                    limit.getAsInt(),
                    bulks.size());
        }
    }

    private static boolean overrides(TaskInterceptor interceptor, String name) {
        return Arrays.stream(interceptor.getClass().getMethods())
                .anyMatch(
                        method -> method.getName().equals(name) && method.getDeclaringClass() != TaskInterceptor.class);
    }
}
