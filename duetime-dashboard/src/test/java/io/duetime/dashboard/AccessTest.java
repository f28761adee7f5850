package io.duetime.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.dashboard.Client.Reply;
import io.duetime.dashboard.internal.api.Route;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AccessTest {
    @AutoClose
    final Served served = new Served(Served.OPEN);

    /** Calls each route of the dashboard's own table, so that none can be forgotten here. */
    static void assertEveryRouteRefuses(List<Route> routes, Client client, Integer... statuses) {
        assertThat(routes).extracting(Route::path).contains("/", "/assets/*", "/api/tasks");
        for (Route route : routes) {
            Reply reply = client.send(
                    route.method(),
                    route.path().replace("*", "app.js"),
                    route.method().equals("GET") ? null : "{}");
            assertThat(reply.status()).as("%s %s", route.method(), route.path()).isIn(List.of(statuses));
        }
    }

    private Client signedIn() {
        return served.anonymous.withCookiesOf(served.anonymous.form("/", "token", Client.TOKEN));
    }

    @Test
    void everyRouteRefusesACallerWithoutValidCredentials() {
        String cookie = signedIn().headers().get("Cookie");
        List<Client> strangers = List.of(
                served.anonymous,
                served.anonymous.bearer(""),
                served.anonymous.bearer(Client.TOKEN + "x"),
                served.anonymous.bearer(Client.TOKEN.substring(1)),
                served.anonymous.with("Cookie", cookie.replaceFirst("=1", "=2")),
                served.anonymous.with("Cookie", cookie.substring(0, cookie.length() - 1)));
        strangers.forEach(stranger -> assertEveryRouteRefuses(served.dashboard.routes(), stranger, 401));
    }

    @Test
    void theFormGivesASessionThatScriptsCannotReadAndThatEndsAfterTwelveHours() {
        Reply reply = served.anonymous.form("/", "token", " " + Client.TOKEN + "\n");
        assertThat(reply.status()).isEqualTo(303);
        assertThat(reply.header("Set-Cookie"))
                .contains("HttpOnly", "SameSite=Lax")
                .doesNotContain(Client.TOKEN, "Secure");
        Client browser = served.anonymous.withCookiesOf(reply);

        served.shop.clock.advance(Duration.ofHours(12).minusSeconds(1));
        assertThat(browser.get("/").status()).isEqualTo(200);
        served.shop.clock.advance(Duration.ofSeconds(1));
        assertThat(browser.get("/").status()).isEqualTo(401);
    }

    @Test
    void theCookieIsSecureBehindAProxyThatEndsTls() {
        Reply reply = served.anonymous.with("X-Forwarded-Proto", "https").form("/", "token", Client.TOKEN);
        assertThat(reply.header("Set-Cookie")).endsWith("; Secure");
    }

    @Test
    void aWrongTokenGetsTheFormAgainInTheBrowsersLanguage() {
        Reply reply = served.anonymous.with("Accept-Language", "zh-CN,zh;q=0.9").form("/", "token", "guess");
        assertThat(reply.status()).isEqualTo(401);
        assertThat(reply.header("Set-Cookie")).isEmpty();
        assertThat(reply.body()).contains("令牌不正确").doesNotContain("guess");
    }

    @Test
    void theFormFollowsTheLanguageThatWasChosenOnThePage() {
        Client chosen = served.anonymous.with("Accept-Language", "en-US").with("Cookie", "a=b; duetime-language=zh");
        assertThat(chosen.get("/").body()).contains("登录 Duetime");
    }

    @Test
    void wrongTokensAreThrottledPerCallerBehindAProxyWhileTheRightOneStillPasses() {
        Client stranger = served.anonymous.with("X-Forwarded-For", "192.0.2.1, 192.0.2.7");
        Client session = signedIn().with("X-Forwarded-For", "192.0.2.8");
        ExecutorService threads = Executors.newFixedThreadPool(20);
        List<CompletableFuture<Reply>> attempts = IntStream.range(0, 60)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> stranger.form("/", "token", "wrong " + i), threads))
                .toList();

        session.get("/api/types").ok();
        served.api.with("X-Forwarded-For", "192.0.2.1").get("/api/types").ok();
        List<Reply> replies = attempts.stream().map(CompletableFuture::join).toList();
        threads.shutdown();
        assertThat(replies).extracting(Reply::status).containsOnly(401, 429);
        assertThat(replies).anyMatch(reply -> reply.body().contains("Too many wrong tokens"));
        assertThat(stranger.form("/", "token", Client.TOKEN).status()).isEqualTo(303);
    }

    @Test
    void everyPostOnASessionNeedsItsOwnCsrfTokenAndItsOwnSite() {
        Client browser = signedIn();
        Client page = browser.with("X-Duetime-CSRF", browser.get("/api/session").at("/csrfToken"));
        Client otherSessionsToken =
                browser.with("X-Duetime-CSRF", signedIn().get("/api/session").at("/csrfToken"));
        for (Route route : posts()) {
            browser.post(route.path()).isProblem(403, "X-Duetime-CSRF");
            otherSessionsToken.post(route.path()).isProblem(403, "X-Duetime-CSRF");
            page.with("Sec-Fetch-Site", "same-site").post(route.path()).isProblem(403, "another site");
        }
        assertThat(page.post("/api/types/pause", "type", Shop.TYPE).at("/paused"))
                .isEqualTo("true");
    }

    @Test
    void readOnlyRefusesEveryPostOfTheApi() {
        try (Served readOnly = new Served(Served.READ_ONLY)) {
            posts().stream()
                    .filter(route -> route.path().startsWith("/api/"))
                    .forEach(route ->
                            readOnly.api.post(route.path(), "type", Shop.TYPE).isProblem(403, "read-only"));
            assertThat(readOnly.api.get("/api/types").each("paused")).containsExactly("false");
        }
    }

    @Test
    void noAnswerAllowsInlineOrForeignScriptsOrFraming() {
        for (Reply reply : List.of(
                served.anonymous.get("/"),
                served.api.get("/"),
                served.api.get("/api/types"),
                served.api.get("/nothing"))) {
            assertThat(reply.header("Content-Security-Policy"))
                    .contains("default-src 'none'", "frame-ancestors 'none'")
                    .doesNotContain("unsafe", "*", "http");
            assertThat(reply.header("X-Content-Type-Options")).isEqualTo("nosniff");
            assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
        }
    }

    @Test
    void onlyThePagesOwnFilesAreServed() {
        Reply script = served.api.get("/assets/uplot/uPlot.esm.js");
        assertThat(script.header("Content-Type")).startsWith("text/javascript");
        assertThat(served.api
                        .with("If-None-Match", script.header("ETag"))
                        .get("/assets/uplot/uPlot.esm.js")
                        .status())
                .isEqualTo(304);
        for (String name :
                List.of("", "views/", "../assets/app.js", "%2e%2e/sign-in.html", "../SpringMvcAdapter.class")) {
            served.api.get("/assets/" + name).isProblem(404, "no file");
        }
    }

    private List<Route> posts() {
        List<Route> posts = served.dashboard.routes().stream()
                .filter(route -> !route.method().equals("GET"))
                .toList();
        assertThat(posts).isNotEmpty();
        return posts;
    }
}
