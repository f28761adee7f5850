package io.duetime.benchmarks.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.benchmarks.subject.SampleTask;
import java.io.IOException;
import java.net.URI;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.io.CloseMode;

/** Apache's minimal client, with a connection for each calling thread. */
final class BareClient implements AutoCloseable {
    static final String TOKEN = "token-of-the-benchmark";

    private static final int MAX_CONNECTIONS = 1000;

    private final CloseableHttpClient http =
            HttpClients.createMinimal(PoolingHttpClientConnectionManagerBuilder.create()
                    .setMaxConnTotal(MAX_CONNECTIONS)
                    .setMaxConnPerRoute(MAX_CONNECTIONS)
                    .build());

    void schedule(URI url, SampleTask task) throws IOException {
        String reply = post(url, "{\"type\":\"bench\"," + fieldsOf(task) + "}");
        if (!reply.contains("\"created\"")) {
            throw new IOException(task.id() + " was not created: " + reply);
        }
    }

    static String fieldsOf(SampleTask task) {
        return "\"id\":\"" + task.id() + "\",\"at\":\"" + task.due() + "\",\"payloadText\":\"" + task.payload() + "\"";
    }

    String post(URI url, String body) throws IOException {
        HttpPost request = new HttpPost(url);
        request.addHeader("Authorization", "Bearer " + TOKEN);
        request.setEntity(new StringEntity(body, ContentType.APPLICATION_JSON));
        return http.execute(request, response -> {
            String reply = EntityUtils.toString(response.getEntity(), UTF_8);
            if (response.getCode() != HttpStatus.SC_OK) {
                throw new IOException("HTTP " + response.getCode() + ": " + reply);
            }
            return reply;
        });
    }

    @Override
    public void close() {
        http.close(CloseMode.IMMEDIATE);
    }
}
