package io.duetime.dashboard.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Resources;
import io.duetime.dashboard.internal.http.Response;
import io.duetime.dashboard.internal.http.Status;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sign-in form. It loads nothing else, so that no route at all has to be open. */
final class SignInPage {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");
    private static final Pattern CHOSEN_LANGUAGE = Pattern.compile("(?:^|;)\\s*duetime-language=(\\w+)");
    private static final Map<String, String> ENGLISH = Map.of(
            "lang",
            "en",
            "title",
            "Sign in to Duetime",
            "label",
            "Token",
            "hint",
            "Enter the token that this dashboard was started with.",
            "submit",
            "Sign in",
            "WRONG_TOKEN",
            "That is not the token.",
            "THROTTLED",
            "Too many wrong tokens have come from your address. Try again in a few seconds.");
    private static final Map<String, String> CHINESE = Map.of(
            "lang",
            "zh-CN",
            "title",
            "登录 Duetime",
            "label",
            "令牌",
            "hint",
            "请输入启动控制台时设置的令牌。",
            "submit",
            "登录",
            "WRONG_TOKEN",
            "令牌不正确。",
            "THROTTLED",
            "来自你所在地址的错误尝试过多，请几秒后再试。");

    private final String template = new String(Resources.require("sign-in.html"), UTF_8);

    Response render(Request request, Notice notice) {
        Map<String, String> values = new HashMap<>(languageOf(request).startsWith("zh") ? CHINESE : ENGLISH);
        values.put("error", values.getOrDefault(notice.name(), ""));
        Request.HostCsrf csrf = request.hostCsrf();
        if (csrf != null) {
            values.put("csrfParameter", csrf.parameter());
            values.put("csrfToken", csrf.token());
        }
        String nonce = UUID.randomUUID().toString();
        values.put("nonce", nonce);
        String html = PLACEHOLDER
                .matcher(template)
                .replaceAll(match -> Matcher.quoteReplacement(escape(values.getOrDefault(match.group(1), ""))));
        Status status = notice == Notice.THROTTLED ? Status.TOO_MANY_REQUESTS : Status.UNAUTHORIZED;
        return Response.of(status, "text/html; charset=utf-8", html.getBytes(UTF_8))
                .header(
                        "Content-Security-Policy",
                        "default-src 'none'; style-src 'nonce-" + nonce
                                + "'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'");
    }

    /** The page keeps the viewer's choice in a cookie, since the form runs no script. */
    private static String languageOf(Request request) {
        Matcher chosen = CHOSEN_LANGUAGE.matcher(Objects.requireNonNullElse(request.header("Cookie"), ""));
        return chosen.find() ? chosen.group(1) : Objects.requireNonNullElse(request.header("Accept-Language"), "");
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }

    enum Notice {
        NONE,
        WRONG_TOKEN,
        THROTTLED
    }
}
