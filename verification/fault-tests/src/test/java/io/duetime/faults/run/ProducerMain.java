package io.duetime.faults.run;

import io.duetime.Duetime;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** A producer JVM. It starts at the command {@link Client#GO}, and answers {@link #COUNT} with its confirmed tasks. */
final class ProducerMain {
    static final String COUNT = "count";
    static final String CONFIRMED = "confirmed: ";
    static final String SEED = "run.seed";
    static final String TASKS_PER_SECOND = "run.rate";

    static final String MEMBERS_PER_SECOND = "run.members";

    private static final int THREADS = 3;
    private static final long STOP_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> streams = new ArrayList<>();
    private final String name;
    private final Producer producer;
    private final Supplier<FlowProducer> flowProducers;

    private ProducerMain(String name, Producer producer, Supplier<FlowProducer> flowProducers) {
        this.name = name;
        this.producer = producer;
        this.flowProducers = flowProducers;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        try (Client client = Client.of(arguments);
                Duetime duetime = client.duetime().build()) {
            ProducerMain main = new ProducerMain(
                    client.name(),
                    new Producer(duetime, client.journal()),
                    () -> new FlowProducer(duetime, client.journal()));
            Client.commands().forEach(main::obey);
            main.stop();
        }
    }

    private void obey(String command) {
        switch (command) {
            case Client.GO -> go();
            case COUNT -> System.out.println(CONFIRMED + producer.confirmed());
            default -> throw new IllegalArgumentException(command);
        }
    }

    private void go() {
        Random seeds = new Random(Long.getLong(SEED));
        for (int i = 0; i < THREADS; i++) {
            Workload workload = new Workload(name + "." + i, producer, seeds.nextLong());
            streams.add(threads.submit(() -> pace(workload::round, Workload.NEW_IDS_PER_ROUND, TASKS_PER_SECOND)));

            String flowName = name + "." + i;
            FlowProducer flows = flowProducers.get();
            Random random = new Random(seeds.nextLong());
            streams.add(threads.submit(() ->
                    pace(() -> flows.round(flowName, random), FlowProducer.MEMBERS_PER_ROUND, MEMBERS_PER_SECOND)));
        }
    }

    private void pace(Runnable round, int perRound, String rateProperty) {
        long period = TimeUnit.SECONDS.toNanos((long) THREADS * perRound) / Long.getLong(rateProperty);
        while (!threads.isShutdown()) {
            long next = System.nanoTime() + period;
            round.run();
            while (!threads.isShutdown() && System.nanoTime() < next) {
                LockSupport.parkNanos(Math.min(next - System.nanoTime(), STOP_CHECK_NANOS));
            }
        }
    }

    private void stop() throws InterruptedException, ExecutionException {
        threads.shutdown();
        for (Future<?> stream : streams) {
            stream.get();
        }
    }
}
