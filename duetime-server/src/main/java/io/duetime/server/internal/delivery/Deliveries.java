package io.duetime.server.internal.delivery;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.Worker;
import io.duetime.server.internal.config.Receiver;
import io.duetime.server.internal.config.TypeConfig;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The worker that posts the tasks and deaths of all types that have a URL. */
public final class Deliveries implements AutoCloseable {
    /**
     * The sender ends an exchange at the type's time-out, so that a 2xx with a slow body still counts. The worker's own
     * time-out would fail that run, so it comes this much later.
     */
    private static final Duration TIMEOUT_MARGIN = Duration.ofSeconds(30);

    private final Sender sender = new Sender();
    private @Nullable Worker worker;

    public void start(Duetime duetime, List<TypeConfig> types, Duration shutdownGrace) {
        List<TypeConfig> posted = types.stream()
                .filter(type -> type.enabled()
                        && (type.receiver().url() != null || type.receiver().deadUrl() != null))
                .toList();
        if (!posted.isEmpty()) {
            Worker.Builder builder = duetime.worker().shutdownGrace(shutdownGrace);
            posted.forEach(type -> addHandlers(builder, duetime, type));
            worker = builder.start();
        }
    }

    private void addHandlers(Worker.Builder builder, Duetime duetime, TypeConfig config) {
        Receiver receiver = config.receiver();
        HandlerOptions options =
                config.options().timeout(config.options().timeout().plus(TIMEOUT_MARGIN));
        if (receiver.url() != null) {
            Endpoint endpoint = new Endpoint(sender, receiver.url(), config);
            builder.handle(config.type(), options, new TaskDelivery(endpoint, duetime.queue(config.type())));
        }
        if (receiver.deadUrl() != null) {
            builder.onDead(
                    config.type(),
                    options.limits(Limits.none()).groupLimits(Limits.none()),
                    new DeathDelivery(new Endpoint(sender, receiver.deadUrl(), config), config.name()));
        }
    }

    /** Lets deliveries end within the grace, and hands the rest back. */
    @Override
    public void close() {
        if (worker != null) {
            worker.close();
        }
        sender.close();
    }
}
