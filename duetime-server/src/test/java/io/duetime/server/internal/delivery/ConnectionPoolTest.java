package io.duetime.server.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.junit.jupiter.api.Test;

class ConnectionPoolTest {
    @Test
    void anErrorInOneExchangeDoesNotFailTheNext() throws IOException {
        HttpServer empty = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        empty.start();
        String url = "http://127.0.0.1:" + empty.getAddress().getPort() + "/";
        HttpPost failing = new HttpPost(url);
        failing.setEntity(new EntityTemplate(1, null, null, out -> {
            throw new OutOfMemoryError("thrown by the test");
        }));
        try (CloseableHttpClient client = HttpClients.createMinimal(new ConnectionPool())) {
            assertThatThrownBy(() -> client.execute(failing, HttpResponse::getCode))
                    .isInstanceOf(OutOfMemoryError.class);

            int status = client.execute(new HttpPost(url), HttpResponse::getCode);

            assertThat(status).isEqualTo(404);
        } finally {
            empty.stop(0);
        }
    }
}
