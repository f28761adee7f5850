package io.duetime.faults.run;

import io.duetime.Duetime;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A producer JVM. It starts at the command {@link Client#GO}, and answers {@link #COUNT} with its confirmed tasks. */
final class ProducerMain {
    static final String COUNT = "count";
    static final String CONFIRMED = "confirmed: ";
    static final String PAUSE = "pause";
    static final String PAUSED = "has paused";
    static final String TASKS_PER_SECOND = "run.rate";

    static final String MEMBERS_PER_SECOND = "run.members";
    static final String FLOOD_PER_SECOND = "run.flood";

    private static final int THREADS = 3;
    private static final long STOP_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final List<Pace> paces = new ArrayList<>();
    private final List<CompletableFuture<Void>> running = new ArrayList<>();
    private final Producer producer;
    private volatile boolean isWanted;

    /** One thread's rounds. The two counts of tasks are of all threads of its kind together. */
    private record Pace(Runnable round, long perRound, long perSecond) {}

    private ProducerMain(Client client, Duetime duetime) {
        producer = new Producer(duetime, client.journal());
        Random seeds = new Random(Long.getLong(Client.SEED));
        for (int i = 0; i < THREADS; i++) {
            String name = client.name() + "." + i;
            Workload workload = new Workload(name, producer, seeds.nextLong());
            paces.add(new Pace(workload::round, THREADS * Workload.NEW_IDS_PER_ROUND, Long.getLong(TASKS_PER_SECOND)));
            FlowProducer flows = new FlowProducer(duetime, client.journal());
            Random random = new Random(seeds.nextLong());
            paces.add(new Pace(
                    () -> flows.round(name, random),
                    THREADS * FlowProducer.MEMBERS_PER_ROUND,
                    Long.getLong(MEMBERS_PER_SECOND)));
        }
        if (Long.getLong(FLOOD_PER_SECOND) > 0) {
            Flood flood = new Flood(client.name(), producer, duetime.admin(), seeds.nextLong());
            paces.add(new Pace(flood::round, Flood.TASKS_PER_ROUND, Long.getLong(FLOOD_PER_SECOND)));
        }
    }

    public static void main(String[] arguments) throws IOException {
        try (Client client = Client.of(arguments);
                Duetime duetime = client.duetime().build()) {
            ProducerMain main = new ProducerMain(client, duetime);
            Client.commands().forEach(main::obey);
            main.pause();
        }
    }

    private void obey(String command) {
        switch (command) {
            case Client.GO -> go();
            case PAUSE -> {
                pause();
                System.out.println(PAUSED);
            }
            case COUNT -> System.out.println(CONFIRMED + producer.confirmed());
            case Heap.MEASURE -> Heap.report();
            case Heap.HOARD -> Heap.hoard();
            default -> throw new IllegalArgumentException(command);
        }
    }

    private void go() {
        isWanted = true;
        for (Pace pace : paces) {
            running.add(CompletableFuture.runAsync(() -> keep(pace), work -> new Thread(work).start()));
        }
    }

    private void keep(Pace pace) {
        long period = TimeUnit.SECONDS.toNanos(pace.perRound()) / pace.perSecond();
        while (isWanted) {
            long next = System.nanoTime() + period;
            pace.round().run();
            while (isWanted && System.nanoTime() < next) {
                LockSupport.parkNanos(Math.min(next - System.nanoTime(), STOP_CHECK_NANOS));
            }
        }
    }

    private void pause() {
        isWanted = false;
        running.forEach(CompletableFuture::join);
        running.clear();
    }
}
