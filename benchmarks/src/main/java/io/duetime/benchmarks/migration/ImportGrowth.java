package io.duetime.benchmarks.migration;

import io.duetime.Duetime;
import io.duetime.delayqueue.migration.Migration;
import io.duetime.delayqueue.migration.MoveReport;
import io.duetime.test.redis.RedisProcess;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.redisson.Redisson;
import org.redisson.api.RDelayedQueue;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;

/** Times the import of a small and a large RDelayedQueue, to show how its cost grows. Arguments: the two sizes. */
public final class ImportGrowth {
    private static final String QUEUE = "orders";
    private static final int PAYLOAD_BYTES = 100;
    private static final int OFFERS_IN_FLIGHT = 1000;
    private static final double ALLOWED_EXCESS = 1.2;

    private ImportGrowth() {}

    public static void main(String[] args) {
        int small = args.length > 0 ? Integer.parseInt(args[0]) : 100_000;
        int large = args.length > 1 ? Integer.parseInt(args[1]) : 1_000_000;
        // A cold JVM would slow the small import, and so flatter the ratio.
        secondsToImport(small);
        double smallSeconds = secondsToImport(small);
        double largeSeconds = secondsToImport(large);

        System.out.println("| Messages | Import | Messages/s |\n|---:|---:|---:|");
        printRow(small, smallSeconds);
        printRow(large, largeSeconds);
        double ratio = largeSeconds / smallSeconds;
        double target = ALLOWED_EXCESS * large / small;
        System.out.printf(
                Locale.ROOT,
                "%nThe larger import took %.1f times as long, which %s the target of at most %.0f. Heap: %d MB.%n"
                        + "One run each after a warm-up, on a fresh Redis without persistence. Redisson's `offer` wrote the%n"
                        + "%d-byte messages, due in random order.%n",
                ratio,
                ratio <= target ? "meets" : "misses",
                target,
                Runtime.getRuntime().maxMemory() >> 20,
                PAYLOAD_BYTES);
    }

    private static void printRow(int messages, double seconds) {
        System.out.printf(Locale.ROOT, "| %,d | %.2f s | %,.0f |%n", messages, seconds, messages / seconds);
    }

    private static double secondsToImport(int messages) {
        try (RedisProcess redis = RedisProcess.start("--save", "", "--appendonly", "no")) {
            Config config = new Config().setCodec(StringCodec.INSTANCE);
            config.useSingleServer().setAddress(redis.address());
            RedissonClient client = Redisson.create(config);
            try (Duetime duetime = Duetime.builder(client).build()) {
                System.err.printf(Locale.ROOT, "Offering and importing %,d messages%n", messages);
                fill(client, messages);
                long start = System.nanoTime();
                MoveReport report = Migration.of(duetime, client).importQueue(QUEUE);
                double seconds = (System.nanoTime() - start) / 1e9;
                long waiting = duetime.admin().stats(QUEUE).waiting();
                if (!report.isComplete() || waiting != messages) {
                    throw new IllegalStateException(
                            messages + " were offered, but " + waiting + " wait after " + report);
                }
                return seconds;
            } finally {
                client.shutdown();
            }
        }
    }

    @SuppressWarnings("deprecation")
    private static void fill(RedissonClient client, int messages) {
        RDelayedQueue<String> queue = client.getDelayedQueue(client.getQueue(QUEUE));
        queue.destroy();
        SplittableRandom random = new SplittableRandom(1);
        for (int first = 0; first < messages; first += OFFERS_IN_FLIGHT) {
            CompletableFuture.allOf(IntStream.range(first, Math.min(messages, first + OFFERS_IN_FLIGHT))
                            .mapToObj(i -> queue.offerAsync(payload(i), random.nextLong(3600, 86_400), TimeUnit.SECONDS)
                                    .toCompletableFuture())
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        }
    }

    private static String payload(int number) {
        String head = "{\"orderId\":" + number + ",\"note\":\"";
        return head + "x".repeat(PAYLOAD_BYTES - head.length() - 2) + "\"}";
    }
}
