package io.duetime.server.internal.http;

import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Status;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.Content;
import org.jspecify.annotations.Nullable;

/** Presents Jetty's request to the dashboard. Close it once it is answered. */
final class JettyRequest implements Request, AutoCloseable {
    private static final int SMALL_BODY_BYTES = 32 * 1024;
    private static final int WAIT_SECONDS = 10;

    private final org.eclipse.jetty.server.Request request;
    private final Semaphore largeBodies;
    private boolean holdsPermit;

    /** Takes the permits for large bodies. A body takes several times its size once parsed, so only a few go at a time. */
    JettyRequest(org.eclipse.jetty.server.Request request, Semaphore largeBodies) {
        this.request = request;
        this.largeBodies = largeBodies;
    }

    @Override
    public String method() {
        return request.getMethod();
    }

    @Override
    public String path() {
        return request.getHttpURI().getPath();
    }

    @Override
    public @Nullable String query() {
        return request.getHttpURI().getQuery();
    }

    @Override
    public @Nullable String header(String name) {
        return request.getHeaders().get(name);
    }

    @Override
    public String peer() {
        return ((InetSocketAddress) request.getConnectionMetaData().getRemoteSocketAddress())
                .getAddress()
                .getHostAddress();
    }

    @Override
    public InputStream body() {
        return new FilterInputStream(Content.Source.asInputStream(request)) {
            private long total;

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                total += count;
                if (total > SMALL_BODY_BYTES && !holdsPermit) {
                    awaitPermit();
                }
                return count;
            }
        };
    }

    private void awaitPermit() {
        try {
            holdsPermit = largeBodies.tryAcquire(WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!holdsPermit) {
            throw new Problem(Status.SERVICE_UNAVAILABLE, "too many large bodies arrive at once; nothing was stored");
        }
    }

    @Override
    public void close() {
        if (holdsPermit) {
            largeBodies.release();
        }
    }
}
