package io.duetime.benchmarks.server;

import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.Subject;
import io.duetime.benchmarks.subject.SubjectLoop;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The same requests as those of {@link ServerSubject}, with nothing behind them: no JSON, Redis or signature. */
public final class BareSubject implements Subject {
    private final AtomicLong taken = new AtomicLong();
    private final Queue<SampleTask> toDeliver = new ConcurrentLinkedQueue<>();
    private final BareClient client = new BareClient();
    private final BareServer api =
            new BareServer(body -> "{\"id\":\"park-" + taken.getAndIncrement() + "\",\"outcome\":\"created\"}");
    private final NoOpReceiver receiver = new NoOpReceiver();
    private final URI apiUrl = api.url();
    private final int slots;
    private final ExecutorService senders;

    private BareSubject(Setup setup) {
        slots = setup.slots();
        senders = Executors.newFixedThreadPool(slots);
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(BareSubject::new, Map.of());
    }

    @Override
    public void schedule(SampleTask task) throws IOException {
        client.schedule(apiUrl, task);
    }

    @Override
    public void scheduleAll(List<SampleTask> tasks) {
        toDeliver.addAll(tasks);
    }

    @Override
    public boolean cancel(SampleTask task) {
        throw new UnsupportedOperationException("cancel");
    }

    @Override
    public long waiting() {
        return taken.get();
    }

    @Override
    public void startWorkers(Consumer<String> handler) {
        receiver.passTo(handler);
        URI url = receiver.url();
        for (int i = 0; i < slots; i++) {
            var unused = senders.submit(() -> {
                for (SampleTask task = toDeliver.poll(); task != null; task = toDeliver.poll()) {
                    client.post(url, task.payload());
                }
                return true;
            });
        }
    }

    @Override
    public void close() {
        senders.shutdownNow();
        client.close();
        api.close();
        receiver.close();
    }
}
