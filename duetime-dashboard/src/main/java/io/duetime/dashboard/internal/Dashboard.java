package io.duetime.dashboard.internal;

import io.duetime.Duetime;
import io.duetime.LayoutException;
import io.duetime.StoreException;
import io.duetime.dashboard.internal.api.Api;
import io.duetime.dashboard.internal.api.AuditTrail;
import io.duetime.dashboard.internal.api.Input;
import io.duetime.dashboard.internal.api.RecentSamples;
import io.duetime.dashboard.internal.api.Route;
import io.duetime.dashboard.internal.api.Sampler;
import io.duetime.dashboard.internal.auth.Caller;
import io.duetime.dashboard.internal.auth.Guard;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Response;
import io.duetime.dashboard.internal.http.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers every request: first the guard, then the route. Thread-safe. */
public final class Dashboard implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Dashboard.class);

    private final Guard guard;
    private final Settings settings;
    private final Sampler sampler;
    private final AuditTrail audit;
    private final List<Route> routes = new ArrayList<>();

    public Dashboard(Duetime duetime, Guard guard, Settings settings) {
        this.guard = guard;
        this.settings = settings;
        this.audit = new AuditTrail(duetime.admin().auditLog());
        RecentSamples samples = new RecentSamples();
        routes.addAll(new PageRoutes(duetime.namespace(), settings).routes());
        routes.addAll(Api.routes(duetime, samples, settings.hidePayloads()));
        sampler = new Sampler(duetime.admin(), samples, settings.sampleInterval());
    }

    public Response handle(Request request) {
        try {
            return guard.identify(request)
                    .map(caller -> dispatch(request, caller))
                    .orElseGet(() -> guard.challenge(request));
        } catch (Problem problem) {
            return problem.response();
        } catch (IllegalArgumentException e) {
            return Problem.badRequest(e.getMessage()).response();
        } catch (LayoutException e) {
            return new Problem(Status.CONFLICT, e.getMessage()).response();
        } catch (StoreException e) {
            return Problem.unavailable(e).response();
        } catch (RuntimeException e) {
            LOG.error("Could not answer {} {}", request.method(), Json.quote(request.path()), e);
            return new Problem(Status.INTERNAL_SERVER_ERROR, "the dashboard failed; its log has the cause")
                    .because("internal")
                    .response();
        }
    }

    public List<Route> routes() {
        return List.copyOf(routes);
    }

    private Response dispatch(Request request, Caller caller) {
        List<Route> atPath =
                routes.stream().filter(route -> route.matches(request.path())).toList();
        if (atPath.isEmpty()) {
            throw Problem.notFound("route", request.path());
        }
        for (Route route : atPath) {
            if (route.method().equals(request.method())) {
                return call(route, request, caller);
            }
        }
        String allowed = atPath.stream().map(Route::method).collect(Collectors.joining(", "));
        return new Problem(Status.METHOD_NOT_ALLOWED, "this route takes " + allowed)
                .response()
                .header("Allow", allowed);
    }

    private Response call(Route route, Request request, Caller caller) {
        route.clients().checkRoute(caller);
        if (route.method().equals("POST")) {
            caller.checkCsrf(request);
        }
        if (route.writes() && settings.readOnly()) {
            throw new Problem(Status.FORBIDDEN, "the dashboard is read-only").because("read_only");
        }
        Input input = Input.read(route, request, caller);
        route.clients().checkType(input);
        // A client's writes are the application's traffic, thousands a second, and would drown out the operators'.
        Object result = route.writes() && !caller.isClient()
                ? audit.run(route, input)
                : route.action().apply(input);
        return result instanceof Response response ? response : Response.json(result);
    }

    @Override
    public void close() {
        sampler.close();
    }
}
