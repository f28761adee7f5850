package io.duetime.benchmarks.server;

import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.Subject;
import io.duetime.benchmarks.subject.SubjectLoop;
import io.duetime.server.internal.Server;
import io.duetime.server.internal.config.ServerConfig;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** duetime-server on its default settings but for the number of slots, in one JVM with its callers and its receiver. */
public final class ServerSubject implements Subject {
    private static final String TYPE = "bench";
    private static final String FILE = """
            redis: ${REDIS}
            port: 0
            clients:
              bench: {token: "${TOKEN}", types: [bench]}
            types:
              bench:
                url: ${URL}
                secret: whsec_dGhlIHNlY3JldCBvZiB0aGUgYmVuY2htYXJrLi4u
                concurrency: ${SLOTS}
            """;

    private final BareClient client = new BareClient();
    private final NoOpReceiver receiver = new NoOpReceiver();
    private final Server server;
    private final URI tasks;

    private ServerSubject(Setup setup) throws IOException {
        Map<String, String> variables = Map.of(
                "REDIS",
                setup.address(),
                "TOKEN",
                BareClient.TOKEN,
                "URL",
                receiver.url().toString(),
                "SLOTS",
                Integer.toString(setup.slots()));
        Path file = Files.writeString(Files.createTempFile("bench", ".yaml"), FILE);
        try {
            server = new Server(ServerConfig.read(file, variables));
        } finally {
            Files.delete(file);
        }
        // A server delivers from its start, but a drain has to begin with all its tasks stored.
        server.duetime().admin().pause(TYPE);
        tasks = URI.create("http://127.0.0.1:" + server.port() + "/api/tasks");
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(ServerSubject::new, Map.of());
    }

    @Override
    public void schedule(SampleTask task) throws IOException {
        client.schedule(tasks, task);
    }

    @Override
    public void scheduleAll(List<SampleTask> all) throws IOException {
        String items =
                all.stream().map(task -> "{" + BareClient.fieldsOf(task) + "}").collect(Collectors.joining(","));
        client.post(URI.create(tasks + "/bulk"), "{\"type\":\"" + TYPE + "\",\"tasks\":[" + items + "]}");
    }

    @Override
    public boolean cancel(SampleTask task) {
        throw new UnsupportedOperationException("cancel");
    }

    @Override
    public long waiting() {
        return server.duetime().admin().stats(TYPE).waiting();
    }

    @Override
    public void startWorkers(Consumer<String> handler) {
        receiver.passTo(handler);
        server.duetime().admin().resume(TYPE);
    }

    @Override
    public void close() {
        client.close();
        server.close();
        receiver.close();
    }
}
