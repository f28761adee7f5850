package io.duetime.dashboard.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Response;
import io.duetime.dashboard.internal.http.Status;
import java.time.Clock;
import java.util.Optional;

/** Admits whoever knows the token: as a bearer token, or through the form that takes the page's place. */
public final class TokenGuard implements Guard {
    private static final int MIN_LENGTH = 16;
    private static final int MAX_FORM_BYTES = 16 * 1024;
    private static final String BEARER = "Bearer ";

    private final String token;
    private final SessionCookies cookies;
    private final SignInPage page = new SignInPage();
    private final SignInThrottle throttle = new SignInThrottle(System::nanoTime);

    /** Takes the name of the setting that gave the token, for messages. */
    public TokenGuard(String setting, String token, Clock clock) {
        this.token = token.strip();
        // Spring passes on a placeholder that it cannot resolve, which anyone who has read the configuration knows.
        if (this.token.contains("${")) {
            throw new IllegalArgumentException(setting + " holds a placeholder that was not resolved");
        }
        if (this.token.length() < MIN_LENGTH || !this.token.matches("[ -~]+")) {
            throw new IllegalArgumentException(setting + " must have at least " + MIN_LENGTH
                    + " characters, all ASCII; make one with: openssl rand -hex 16");
        }
        cookies = new SessionCookies(this.token, clock);
    }

    @Override
    public Optional<Caller> identify(Request request) {
        String authorization = request.header("Authorization");
        if (authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return isToken(request, authorization.substring(BEARER.length()))
                    ? Optional.of(new Caller("bearer token", "", false, null))
                    : Optional.empty();
        }
        // A form that stood open while another tab signed in is answered like any other.
        Optional<Caller> signedIn = isSignIn(request) ? Optional.empty() : cookies.identify(request);
        signedIn.ifPresent(caller -> throttle.trust(request.callerAddress()));
        return signedIn;
    }

    @Override
    public Response challenge(Request request) {
        return isSignIn(request) ? signIn(request) : refuse(request, SignInPage.Notice.NONE);
    }

    private Response signIn(Request request) {
        byte[] form = request.read("application/x-www-form-urlencoded", MAX_FORM_BYTES);
        String offered = Request.fields(new String(form, UTF_8)).getOrDefault("token", "");
        try {
            return isToken(request, offered)
                    ? Response.redirect("./").header("Set-Cookie", cookies.begin(request))
                    : refuse(request, SignInPage.Notice.WRONG_TOKEN);
        } catch (Problem tooManyAttempts) {
            return page.render(request, SignInPage.Notice.THROTTLED);
        }
    }

    private Response refuse(Request request, SignInPage.Notice notice) {
        Response refusal = request.path().equals("/")
                ? page.render(request, notice)
                : new Problem(
                                Status.UNAUTHORIZED,
                                "send the dashboard's token as \"Authorization: Bearer <token>\", or sign in")
                        .because("signed_out")
                        .response();
        return refusal.header("WWW-Authenticate", "Bearer realm=\"Duetime\"");
    }

    private boolean isToken(Request request, String offered) {
        boolean isRight = Secrets.same(token, offered.strip());
        throttle.awaitTurn(request.callerAddress(), Secrets.sign(token, "offered " + offered), isRight);
        return isRight;
    }

    private static boolean isSignIn(Request request) {
        return request.method().equals("POST") && request.path().equals("/");
    }
}
