package io.duetime.internal.worker;

import io.duetime.RunListener;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the application's listeners, whose failures harm no run. Thread-safe. */
final class Listeners {
    private static final Logger log = LoggerFactory.getLogger(Listeners.class);

    private final List<RunListener> all;

    Listeners(List<RunListener> all) {
        this.all = all;
    }

    void tell(Consumer<RunListener> event) {
        for (RunListener listener : all) {
            try {
                event.accept(listener);
            } catch (RuntimeException | Error e) {
                log.warn("Run listener {} failed", listener, e);
            }
        }
    }
}
