package io.duetime.spring.observability;

import io.duetime.PayloadCodec;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Posts alerts as JSON. Its URL and headers are often secrets, so no message repeats them. */
final class Webhook implements Outbox.Receiver {
    static final List<Duration> RETRY_DELAYS = List.of(Duration.ofSeconds(1), Duration.ofSeconds(5));

    private final HttpClient client;
    private final HttpRequest.Builder template;
    private final List<Duration> retryDelays;

    Webhook(AlertProperties.Webhook settings, List<Duration> retryDelays) {
        this.retryDelays = retryDelays;
        template = request(settings.url()).timeout(settings.timeout()).header("Content-Type", "application/json");
        settings.headers().forEach(this::setHeader);
        client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(settings.timeout())
                .build();
    }

    @Override
    public void receive(DuetimeAlert alert) throws IOException, InterruptedException {
        HttpRequest request = template.copy()
                .POST(HttpRequest.BodyPublishers.ofByteArray(json(alert)))
                .build();
        for (Duration delay : retryDelays) {
            try {
                post(request);
                return;
            } catch (IOException e) {
                Thread.sleep(delay.toMillis());
            }
        }
        post(request);
    }

    private void post(HttpRequest request) throws IOException, InterruptedException {
        // The time-out ends with the response's headers, so its body is never waited for.
        HttpResponse<InputStream> response = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
        response.body().close();
        if (response.statusCode() / 100 != 2) {
            throw new IOException("the webhook answered " + response.statusCode());
        }
    }

    private static byte[] json(DuetimeAlert alert) throws IOException {
        Map<String, String> body = new LinkedHashMap<>();
        body.put("kind", alert.kind().name());
        body.put("status", alert.status().name());
        body.put("namespace", alert.namespace());
        body.put("type", alert.type());
        body.put("message", alert.message());
        body.put("at", alert.at().toString());
        // Chat services show this field, and read these three characters as markup.
        body.put(
                "text",
                alert.toString().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
        return PayloadCodec.json().encode(body, Map.class);
    }

    @SuppressWarnings("UnusedException")
    private static HttpRequest.Builder request(String url) {
        try {
            return HttpRequest.newBuilder(URI.create(url.strip()));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("duetime.alerts.webhook.url must be an http:// or https:// URL");
        }
    }

    @SuppressWarnings("UnusedException")
    private void setHeader(String name, String value) {
        try {
            template.setHeader(name, value);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "duetime.alerts.webhook.headers." + name + " has a name or value that HTTP does not allow here");
        }
    }
}
