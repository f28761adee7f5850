package io.duetime.benchmarks.server;

import java.net.URI;
import java.util.function.Consumer;

/** Passes each body to the benchmark's ledger, and answers 200 with no body. */
final class NoOpReceiver implements AutoCloseable {
    private volatile Consumer<String> handler = body -> {
        throw new IllegalStateException("a task arrived before the workers were started");
    };

    private final BareServer server = new BareServer(body -> {
        handler.accept(body);
        return "";
    });

    void passTo(Consumer<String> next) {
        handler = next;
    }

    URI url() {
        return server.url();
    }

    @Override
    public void close() {
        server.close();
    }
}
