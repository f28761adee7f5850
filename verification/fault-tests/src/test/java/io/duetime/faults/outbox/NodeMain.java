package io.duetime.faults.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.Duetime;
import io.duetime.jdbc.Outbox;
import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.Endpoint;
import io.duetime.testsupport.Tap;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;

/** An application's JVM, which writes, relays and sweeps. It takes commands on its standard input. */
final class NodeMain {
    static final String READY = "is ready";
    static final String STOP_WRITING = "stop writing";
    static final String HAS_STOPPED_WRITING = "has stopped writing";

    /** Makes the relay wait between its next read of rows and their delivery, which is the worst place to freeze. */
    static final String HOLD = "hold";

    static final String HOLDS = "holds rows";
    static final String RELEASE = "release";
    static final String EXIT = "exit";

    private static final int WRITERS = 2;
    private static final int LONGEST_PAUSE_MILLIS = 30;

    private final Tap tap = new Tap();
    private final AtomicBoolean isWriting = new AtomicBoolean(true);
    private final CountDownLatch writersLeft = new CountDownLatch(WRITERS);
    private final CountDownLatch released = new CountDownLatch(1);

    private NodeMain() {}

    static ChildJvm launch(String name, long seed, String url, Endpoint redis, int confirmingReplicas) {
        return ChildJvm.start(NodeMain.class, name, "" + seed, url, redis.toString(), "" + confirmingReplicas);
    }

    public static void main(String[] arguments) throws Exception {
        try (Connections connections =
                Connections.open(arguments[2], Endpoint.parse(arguments[3]), Integer.parseInt(arguments[4]))) {
            new NodeMain().run(arguments[0], new Random(Long.parseLong(arguments[1])), connections);
        }
    }

    private void run(String name, Random seeds, Connections connections) throws IOException, InterruptedException {
        try (Duetime duetime = connections.duetime().build();
                Outbox outbox = Outbox.builder(duetime, tap.on(connections.pool()))
                        .createTable()
                        .sweepInterval(Duration.ofMillis(200))
                        .start()) {
            for (int i = 0; i < WRITERS; i++) {
                Writer writer = new Writer(name + "-" + i, seeds.nextLong(), connections.pool(), duetime, outbox);
                new Thread(() -> write(writer)).start();
            }
            System.out.println(READY);
            BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String command = commands.readLine(); !EXIT.equals(command); command = commands.readLine()) {
                obey(command);
            }
        }
    }

    private void obey(String command) throws InterruptedException {
        switch (command) {
            case HOLD -> tap.after = this::holdAfterPage;
            case RELEASE -> released.countDown();
            case STOP_WRITING -> {
                isWriting.set(false);
                writersLeft.await();
                System.out.println(HAS_STOPPED_WRITING);
            }
            default -> throw new IllegalArgumentException(command);
        }
    }

    private void holdAfterPage(String sql) throws InterruptedException {
        // A sweep's page may be empty. A look-up by route follows a transaction, so as a rule it has rows.
        if (Tap.readsPage(sql) && sql.contains("route IN")) {
            tap.after = later -> {};
            System.out.println(HOLDS);
            released.await();
        }
    }

    private void write(Writer writer) {
        try {
            writer.writeWhile(isWriting, LONGEST_PAUSE_MILLIS);
            writersLeft.countDown();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
