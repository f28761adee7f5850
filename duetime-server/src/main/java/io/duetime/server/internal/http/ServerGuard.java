package io.duetime.server.internal.http;

import io.duetime.dashboard.internal.auth.Caller;
import io.duetime.dashboard.internal.auth.Guard;
import io.duetime.dashboard.internal.auth.TokenGuard;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Response;
import io.duetime.dashboard.internal.http.Status;
import io.duetime.server.internal.config.ClientConfig;
import io.duetime.server.internal.config.ServerConfig;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Admits the file's clients with their types, and whoever has the dashboard's token as an operator. */
public final class ServerGuard implements Guard {
    private final TokenTable<Caller> clients = new TokenTable<>();
    private final @Nullable Guard operators;

    public ServerGuard(ServerConfig config) {
        for (ClientConfig client : config.clients()) {
            client.tokens().forEach(token -> clients.put(token, Caller.client(client.name(), client.types())));
        }
        String token = config.dashboardToken();
        operators = token == null ? null : new TokenGuard("dashboard.token", token, Clock.systemUTC());
    }

    @Override
    public Optional<Caller> identify(Request request) {
        return clients.ownerOf(request).or(() -> operators == null ? Optional.empty() : operators.identify(request));
    }

    @Override
    public Response challenge(Request request) {
        if (request.path().startsWith("/api/")) {
            return unauthorized("send a token of the server's file as \"Authorization: Bearer <token>\"");
        }
        return operators == null
                ? unauthorized("the dashboard is closed: the server's file has no dashboard.token")
                : operators.challenge(request);
    }

    static Response unauthorized(String detail) {
        return new Problem(Status.UNAUTHORIZED, detail)
                .because("signed_out")
                .response()
                .header("WWW-Authenticate", "Bearer realm=\"Duetime\"");
    }
}
