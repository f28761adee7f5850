package io.duetime.server.internal.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.TaskSignal;
import io.duetime.server.internal.config.Receiver;
import io.duetime.server.internal.config.TypeConfig;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hc.core5.http.HttpStatus;

/** One URL of a type. Signs what is posted there, and turns each reply into an outcome for the worker. */
final class Endpoint {
    private static final int MAX_QUOTED_CHARS = 500;
    private static final int SHORTEST_SECRET = 8;

    private final Sender sender;
    private final URI url;
    private final TypeConfig type;
    private final Receiver receiver;

    Endpoint(Sender sender, URI url, TypeConfig type) {
        this.sender = sender;
        this.url = url;
        this.type = type;
        this.receiver = type.receiver();
    }

    /**
     * Returns a reply of 2xx. For any other it throws what makes the worker retry or give up.
     *
     * @param own headers that prevail over those of the file
     * @param onSlowDown is told the capped wait, if the receiver asks for one
     */
    Reply post(String id, int attempt, Map<String, String> own, byte[] body, Consumer<Duration> onSlowDown)
            throws DeliveryException {
        Reply reply = sender.post(
                url, headers(id, attempt, own, body), body, type.options().timeout());
        if (reply.status() / 100 == 2) {
            return reply;
        }
        DeliveryException failure = new DeliveryException(describe(reply));
        if (reply.status() == HttpStatus.SC_GONE) {
            throw TaskSignal.giveUp(failure.toString());
        }
        boolean mayAskToWait = reply.status() == HttpStatus.SC_TOO_MANY_REQUESTS
                || reply.status() == HttpStatus.SC_SERVICE_UNAVAILABLE;
        if (!mayAskToWait || reply.retryAfter().isEmpty()) {
            throw failure;
        }
        Duration asked = Collections.min(List.of(reply.retryAfter().get(), receiver.maxRetryAfter()));
        // Others wait for the first back-off at least. This task's own may be an hour by now, and is not theirs to
        // bear.
        onSlowDown.accept(noShorterThanBackOff(asked, 1));
        if (attempt >= type.options().retry().maxAttempts()) {
            throw failure;
        }
        throw TaskSignal.retryAfter(noShorterThanBackOff(asked, attempt), failure);
    }

    private Duration noShorterThanBackOff(Duration wait, int attempt) {
        return Collections.max(List.of(wait, type.options().retry().delayAfter(attempt)));
    }

    private Map<String, String> headers(String id, int attempt, Map<String, String> own, byte[] body) {
        long timestamp = Instant.now().getEpochSecond();
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.put("content-type", "application/json");
        headers.put("user-agent", "duetime-server");
        headers.putAll(receiver.headers());
        headers.putAll(own);
        headers.put("duetime-attempt", Integer.toString(attempt));
        headers.put("webhook-id", id);
        headers.put("webhook-timestamp", Long.toString(timestamp));
        headers.put("webhook-signature", Signer.sign(receiver.keys(), id, timestamp, body));
        return headers;
    }

    /** Returns one line, so that a reply cannot forge entries in the log. */
    private String describe(Reply reply) {
        String text = new String(reply.body(), UTF_8);
        for (String secret : secrets()) {
            text = text.replace(secret, "[hidden]");
        }
        int[] start = text.replaceAll("[\\p{Cc}\\p{Z}]+", " ")
                .strip()
                .codePoints()
                .limit(MAX_QUOTED_CHARS)
                .toArray();
        return "HTTP " + reply.status() + (start.length == 0 ? "" : ": " + new String(start, 0, start.length));
    }

    /** Returns what a receiver's error page might quote of the request or of its own settings. */
    private List<String> secrets() {
        Stream<String> keys = receiver.keys().stream().map(Base64.getEncoder().withoutPadding()::encodeToString);
        Stream<String> headerWords = receiver.headers().entrySet().stream()
                .filter(header -> !header.getKey().equalsIgnoreCase("content-type"))
                .flatMap(header -> Stream.of(header.getValue().split(" ", -1)));
        Stream<String> queryValues = Stream.ofNullable(url.getRawQuery())
                .flatMap(query -> Stream.of(query.split("&", -1)))
                .map(pair -> pair.substring(pair.indexOf('=') + 1));
        return Stream.concat(keys, Stream.concat(headerWords, queryValues))
                .filter(secret -> secret.length() >= SHORTEST_SECRET)
                .toList();
    }
}
