package io.duetime.delayqueue;

import io.duetime.testsupport.ChildJvm;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.redisson.Redisson;
import org.redisson.api.RBlockingQueue;
import org.redisson.api.RDelayedQueue;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;

/** Redisson 3.21.0 in a JVM of its own. It offers messages to one queue, and then prints what it takes from another. */
@SuppressWarnings("deprecation")
final class OldRedisson {
    private OldRedisson() {}

    static ChildJvm start(String address, String offerTo, int count, String takeFrom) {
        String classPath = Stream.concat(
                        Stream.of("target/dependency/old-redisson.jar"),
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .filter(entry ->
                                        !Path.of(entry).getFileName().toString().startsWith("redisson-")))
                .collect(Collectors.joining(File.pathSeparator));
        return ChildJvm.start(List.of("-cp", classPath), OldRedisson.class, address, offerTo, "" + count, takeFrom);
    }

    public static void main(String[] args) throws InterruptedException {
        Config config = new Config().setNettyThreads(2).setCodec(StringCodec.INSTANCE);
        config.useSingleServer().setAddress(args[0]).setConnectionMinimumIdleSize(1);
        RedissonClient client = Redisson.create(config);
        RDelayedQueue<String> queue = client.getDelayedQueue(client.getQueue(args[1]));
        for (int i = 0; i < Integer.parseInt(args[2]); i++) {
            queue.offer("old " + i, 3600 + i * 7919L % 1000, TimeUnit.SECONDS);
        }
        queue.destroy();
        RBlockingQueue<String> list = client.getBlockingQueue(args[3]);
        client.getDelayedQueue(list);
        System.out.println("offered");
        while (true) {
            System.out.println("took " + list.take());
        }
    }
}
