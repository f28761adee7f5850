package io.duetime.server.internal.delivery;

import java.nio.channels.SocketChannel;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.io.DefaultHttpClientConnectionOperator;
import org.apache.hc.client5.http.impl.io.DefaultHttpResponseParserFactory;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.config.RegistryBuilder;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;
import org.apache.hc.core5.pool.PoolReusePolicy;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** The connections to all receivers. */
final class ConnectionPool extends PoolingHttpClientConnectionManager {
    private static final Http1Config LIMITS = Http1Config.custom()
            // A connection has three such buffers. At the default size, 1,000 connections would take 100 MB.
            .setBufferSize(2 * 1024)
            .setMaxLineLength(8 * 1024)
            .setMaxHeaderCount(100)
            .build();
    private static final ConnectionConfig CONNECTIONS = ConnectionConfig.custom()
            // Short of the deadline, so that a host's next address gets its turn.
            .setConnectTimeout(Timeout.ofSeconds(10))
            .setValidateAfterInactivity(TimeValue.ofSeconds(1))
            // A busy connection would otherwise never follow a change in DNS.
            .setTimeToLive(TimeValue.ofMinutes(5))
            .build();

    ConnectionPool() {
        super(
                new DefaultHttpClientConnectionOperator(
                        // Unlike a plain socket, a channel's obeys the interrupt with which a cancel or a shutdown ends
                        // a run.
                        proxy -> SocketChannel.open().socket(),
                        null,
                        null,
                        RegistryBuilder.<TlsSocketStrategy>create()
                                .register("https", DefaultClientTlsStrategy.createSystemDefault())
                                .build()),
                PoolConcurrencyPolicy.STRICT,
                PoolReusePolicy.LIFO,
                TimeValue.NEG_ONE_MILLISECOND,
                ManagedHttpClientConnectionFactory.builder()
                        .http1Config(LIMITS)
                        .responseParserFactory(new DefaultHttpResponseParserFactory(LIMITS))
                        .build());
        // Each type's concurrency bounds its connections. A limit here would let a slow type hold up the others.
        setMaxTotal(Integer.MAX_VALUE);
        setDefaultMaxPerRoute(Integer.MAX_VALUE);
        setDefaultSocketConfig(
                SocketConfig.custom().setSoTimeout(Timeout.DISABLED).build());
        setDefaultConnectionConfig(CONNECTIONS);
    }

    /**
     * Keeps the pool usable. The client calls this after any Error, such as a brief lack of memory, and every later
     * delivery would then fail and spend its attempts.
     */
    @Override
    public void close(CloseMode mode) {
        closeIdle(TimeValue.ZERO_MILLISECONDS);
    }
}
