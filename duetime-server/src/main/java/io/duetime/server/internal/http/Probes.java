package io.duetime.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.Duetime;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Response;
import io.duetime.dashboard.internal.http.Status;
import io.duetime.server.internal.config.ServerConfig;
import io.duetime.spring.internal.monitoring.HealthProbe;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers {@code /health} and {@code /metrics}. What names types or hosts needs a token that is not a client's. */
public final class Probes {
    private final HealthProbe health;
    private final PrometheusMeterRegistry meters;
    private final TokenTable<Boolean> readers = new TokenTable<>();
    private volatile boolean isStopping;

    record Health(String status, @Nullable Map<String, Object> details) {}

    public Probes(ServerConfig config, Duetime duetime, PrometheusMeterRegistry meters) {
        this.health = new HealthProbe(duetime, config.monitor().healthTimeout());
        this.meters = meters;
        config.metricsTokens().forEach(token -> readers.put(token, true));
    }

    /** From now on the health check fails, so that a load balancer sends no more requests. */
    public void markStopping() {
        isStopping = true;
    }

    /** Returns nothing for a request that is not for one of these paths. */
    public Optional<Response> answer(Request request) {
        if (!request.method().equals("GET") && !request.method().equals("HEAD")) {
            return Optional.empty();
        }
        return switch (request.path()) {
            case "/health" -> Optional.of(health(request));
            case "/metrics" -> Optional.of(metrics(request));
            default -> Optional.empty();
        };
    }

    private Response health(Request request) {
        if (isStopping) {
            return json(Status.SERVICE_UNAVAILABLE, new Health("stopping", null));
        }
        HealthProbe.Result result = health.check();
        Map<String, Object> details = readers.ownerOf(request).isPresent() ? result.details() : null;
        return result.up()
                ? json(Status.OK, new Health("up", details))
                : json(Status.SERVICE_UNAVAILABLE, new Health("down", details));
    }

    private Response metrics(Request request) {
        return readers.ownerOf(request).isPresent()
                ? Response.of(
                        Status.OK,
                        "text/plain; version=0.0.4; charset=utf-8",
                        meters.scrape().getBytes(UTF_8))
                : ServerGuard.unauthorized("send the file's metrics.token or dashboard.token as a bearer token");
    }

    private static Response json(Status status, Health health) {
        return Response.of(status, "application/json", Json.write(health));
    }
}
