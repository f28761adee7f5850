package io.duetime.server.internal.http;

import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Response;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The port. Each request is answered on a thread that may wait for Redis. */
public final class HttpListener implements AutoCloseable {
    private static final int MAX_THREADS = 200;
    private static final int MAX_CONNECTIONS = 10_000;
    private static final int ACCEPT_QUEUE = 1024;
    private static final int MAX_HEAD_BYTES = 16 * 1024;
    private static final int LARGE_BODIES_AT_A_TIME = 4;
    /** Longer than the minute for which load balancers keep an idle connection, so that they close it first. */
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(75);

    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

    private final Server jetty;
    private final ServerConnector connector;
    private final Semaphore largeBodies = new Semaphore(LARGE_BODIES_AT_A_TIME, true);

    /** Takes the port at once, so that a server that cannot have it changes nothing in Redis. */
    public HttpListener(String bind, int port) throws IOException {
        QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS);
        threads.setName("duetime-http");
        jetty = new Server(threads);
        jetty.setStopTimeout(STOP_TIMEOUT.toMillis());
        jetty.addBean(new NetworkConnectionLimit(MAX_CONNECTIONS, jetty));
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(MAX_HEAD_BYTES);
        connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
        connector.setHost(bind);
        connector.setPort(port);
        connector.setAcceptQueueSize(ACCEPT_QUEUE);
        connector.setIdleTimeout(IDLE_TIMEOUT.toMillis());
        jetty.addConnector(connector);
        connector.open();
    }

    public void serve(Function<Request, Response> routes) {
        jetty.setHandler(new GracefulHandler(new Handler.Abstract() {
            @Override
            public boolean handle(
                    org.eclipse.jetty.server.Request in, org.eclipse.jetty.server.Response out, Callback done) {
                try (JettyRequest request = new JettyRequest(in, largeBodies)) {
                    Response response = routes.apply(request);
                    out.setStatus(response.status());
                    response.headers().forEach(out.getHeaders()::put);
                    out.write(true, ByteBuffer.wrap(response.body()), done);
                }
                return true;
            }
        }));
        LifeCycle.start(jetty);
    }

    public int port() {
        return connector.getLocalPort();
    }

    /** Lets the requests that have begun end. */
    @Override
    public void close() {
        LifeCycle.stop(jetty);
        connector.close();
    }
}
