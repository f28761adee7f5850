package io.duetime.dashboard.internal;

import io.duetime.dashboard.internal.api.Input;
import io.duetime.dashboard.internal.api.Route;
import io.duetime.dashboard.internal.auth.Caller;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Resources;
import io.duetime.dashboard.internal.http.Response;
import io.duetime.dashboard.internal.http.Status;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routes that need no Redis: the page, its files and its session. */
final class PageRoutes {
    private final String namespace;
    private final Settings settings;

    PageRoutes(String namespace, Settings settings) {
        this.namespace = namespace;
        this.settings = settings;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/", input -> file("index.html", "text/html; charset=utf-8")),
                Route.get(Assets.PREFIX + "*", input -> Assets.serve(input.request())),
                new Route("POST", "/sign-out", false, PageRoutes::signOut, List.of()),
                Route.get("/api/openapi.yaml", input -> file("openapi.yaml", "text/yaml; charset=utf-8"))
                        .forClientsAcrossTypes(),
                Route.get("/api/session", this::session));
    }

    private static Response file(String name, String contentType) {
        return Response.of(Status.OK, contentType, Resources.require(name));
    }

    private Session session(Input input) {
        Caller caller = input.caller();
        return new Session(
                namespace,
                settings.readOnly(),
                settings.hidePayloads(),
                caller.signOutCookie() != null,
                caller.csrfToken(),
                input.request().hostCsrf());
    }

    private static Response signOut(Input input) {
        String cookie = input.caller().signOutCookie();
        if (cookie == null) {
            throw Problem.badRequest("this caller did not sign in through the dashboard's form");
        }
        return Response.json(Map.of()).header("Set-Cookie", cookie);
    }

    record Session(
            String namespace,
            boolean readOnly,
            boolean payloadsHidden,
            boolean canSignOut,
            String csrfToken,
            Request.@Nullable HostCsrf hostCsrf) {}
}
