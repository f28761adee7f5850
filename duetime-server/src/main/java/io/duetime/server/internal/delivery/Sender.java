package io.duetime.server.internal.delivery;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.io.Closer;
import org.apache.hc.core5.util.TimeValue;
import org.jspecify.annotations.Nullable;

/**
 * Makes one HTTP/1.1 exchange on the calling thread, bounded in time and size. The minimal client follows no redirect,
 * repeats no request, keeps no cookie and unpacks no body. Thread-safe.
 */
final class Sender implements AutoCloseable {
    /** The most that a task's history keeps as a result. */
    static final int MAX_REPLY_BYTES = 16 * 1024;

    private static final int READ_BYTES = 512;
    private static final TimeValue IDLE_LIMIT = TimeValue.ofSeconds(30);

    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "duetime-deadlines"));
    private final CloseableHttpClient client;

    Sender() {
        ConnectionPool pool = new ConnectionPool();
        client = HttpClients.createMinimal(pool);
        timer.setRemoveOnCancelPolicy(true);
        // Being always the next to fall due, this also spares the timer's thread a wake-up for each deadline.
        var unused = timer.scheduleWithFixedDelay(() -> pool.closeIdle(IDLE_LIMIT), 1, 1, TimeUnit.SECONDS);
    }

    /** Returns a reply as soon as it has a status: trouble with the body only cuts that short. */
    @SuppressWarnings("UnusedException") // The message has all that the cause would add.
    Reply post(URI url, Map<String, String> headers, byte[] body, Duration timeout) throws DeliveryException {
        HttpPost request = new HttpPost(url);
        headers.forEach(request::addHeader);
        request.setEntity(new ByteArrayEntity(body, null));
        Future<?> deadline = timer.schedule(request::cancel, timeout.toNanos(), TimeUnit.NANOSECONDS);
        try {
            return read(
                    client.executeOpen(new HttpHost(request.getScheme(), request.getAuthority()), request, null),
                    request);
        } catch (IOException | IllegalStateException e) {
            // If the deadline falls while the connection is set up, the client throws IllegalStateException.
            throw new DeliveryException(
                    request.isCancelled() ? "No reply within " + timeout.toMillis() + " ms" : "No reply: " + e);
        } finally {
            deadline.cancel(false);
            // A connection that is back in the pool stays open. One that an Error has left behind is closed.
            request.cancel();
        }
    }

    private static Reply read(ClassicHttpResponse response, HttpPost request) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        boolean isWhole = copy(response.getEntity(), body);
        if (!isWhole) {
            // This drops the connection. Closing the response alone would first read the body to its end.
            request.cancel();
        }
        Closer.closeQuietly(response);
        return new Reply(response.getCode(), body.toByteArray(), isWhole, RetryAfter.of(response));
    }

    /** Tells whether it reached the end. */
    private static boolean copy(@Nullable HttpEntity entity, ByteArrayOutputStream body) {
        if (entity == null) {
            return true;
        }
        try {
            InputStream in = entity.getContent();
            byte[] buffer = new byte[READ_BYTES];
            while (body.size() <= MAX_REPLY_BYTES) {
                int count = in.read(buffer);
                if (count < 0) {
                    return true;
                }
                body.write(buffer, 0, count);
            }
            return false;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
        client.close(CloseMode.IMMEDIATE);
    }
}
