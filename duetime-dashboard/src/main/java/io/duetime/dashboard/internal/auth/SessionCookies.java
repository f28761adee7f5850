package io.duetime.dashboard.internal.auth;

import io.duetime.dashboard.internal.http.Request;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sessions that are signed with the token and stored nowhere, so that any instance with that token accepts them. */
final class SessionCookies {
    private static final Duration LIFETIME = Duration.ofHours(12);

    private final String token;
    private final Clock clock;
    private final String name;
    private final Pattern cookie;

    SessionCookies(String token, Clock clock) {
        this.token = token;
        this.clock = clock;
        // Browsers share cookies among the ports of a host, so two dashboards there need two names.
        name = "duetime-" + Secrets.sign(token, "cookie name").substring(0, 8);
        cookie = Pattern.compile("(?:^|;)\\s*" + name + "=((\\d{1,12})\\.[\\w-]+)\\.([\\w-]+)");
    }

    /** Returns the {@code Set-Cookie} value of a new session. */
    String begin(Request request) {
        String session = clock.instant().plus(LIFETIME).getEpochSecond() + "." + UUID.randomUUID();
        return setCookie(request, session + "." + Secrets.sign(token, "session " + session), LIFETIME);
    }

    Optional<Caller> identify(Request request) {
        Matcher match = cookie.matcher(Objects.requireNonNullElse(request.header("Cookie"), ""));
        while (match.find()) {
            String session = match.group(1);
            if (Secrets.same(Secrets.sign(token, "session " + session), match.group(3))
                    && clock.instant().getEpochSecond() < Long.parseLong(match.group(2))) {
                String csrfToken = Secrets.sign(token, "csrf " + session);
                return Optional.of(new Caller("sign-in form", csrfToken, true, setCookie(request, "", Duration.ZERO)));
            }
        }
        return Optional.empty();
    }

    /** Names no path: the browser then takes the dashboard's root as it sees it, whatever a proxy makes of it. */
    private String setCookie(Request request, String value, Duration age) {
        boolean secure = request.isSecure() || "https".equalsIgnoreCase(request.header("X-Forwarded-Proto"));
        return name + "=" + value + "; Max-Age=" + age.toSeconds() + "; HttpOnly; SameSite=Lax"
                + (secure ? "; Secure" : "");
    }
}
