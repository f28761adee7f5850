package io.duetime.server.internal;

import io.duetime.Duetime;
import io.duetime.dashboard.internal.Dashboard;
import io.duetime.dashboard.internal.Settings;
import io.duetime.monitor.Meters;
import io.duetime.monitor.Monitor;
import io.duetime.server.internal.config.ServerConfig;
import io.duetime.server.internal.delivery.Deliveries;
import io.duetime.server.internal.http.HttpListener;
import io.duetime.server.internal.http.Probes;
import io.duetime.server.internal.http.ServerGuard;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running server. It holds no state of its own, so any number can serve a namespace. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);
    private static final Settings DASHBOARD =
            new Settings(false, false, Duration.ofSeconds(Settings.DEFAULT_SAMPLE_SECONDS));

    /** Closed from the last to the first. */
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();

    private final HttpListener listener;
    private final Duetime duetime;
    private final Dashboard dashboard;

    public Server(ServerConfig config) throws IOException {
        this(config, UnaryOperator.identity());
    }

    /** Lets a test set the clock. */
    public Server(ServerConfig config, UnaryOperator<Duetime.Builder> adjust) throws IOException {
        try {
            listener = closeLater(new HttpListener(config.bind(), config.port()));
            RedissonClient redisson = Redisson.create(config.redis());
            parts.push(redisson::shutdown);

            PrometheusMeterRegistry registry = newRegistry();
            Meters meters = Meters.of(registry, config.duetime().namespace());
            Duetime.Builder builder = Duetime.builder(redisson).listener(meters);
            config.duetime().applyTo(builder);
            duetime = closeLater(adjust.apply(builder).build());
            Types.create(duetime.admin(), config.types());

            Monitor.Builder monitor = Monitor.builder(duetime, redisson)
                    .meters(meters)
                    .interval(config.monitor().interval());
            config.alerts().applyTo(monitor);
            closeLater(monitor.start());

            dashboard = closeLater(new Dashboard(duetime, new ServerGuard(config), DASHBOARD));
            Probes probes = new Probes(config, duetime, registry);
            // The port closes after the deliveries, whose receivers may still call the API, and before what it calls.
            closeLater(listener).serve(request -> probes.answer(request).orElseGet(() -> dashboard.handle(request)));
            closeLater(new Deliveries()).start(duetime, config.types(), config.shutdownGrace());
            parts.push(probes::markStopping);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private static PrometheusMeterRegistry newRegistry() {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        new JvmMemoryMetrics().bindTo(registry);
        new JvmThreadMetrics().bindTo(registry);
        return registry;
    }

    private <T extends AutoCloseable> T closeLater(T part) {
        parts.push(part);
        return part;
    }

    public int port() {
        return listener.port();
    }

    public Duetime duetime() {
        return duetime;
    }

    public Dashboard dashboard() {
        return dashboard;
    }

    @Override
    public synchronized void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                LOG.warn("A part of the server did not stop cleanly", e);
            }
        }
    }
}
