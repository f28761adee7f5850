package io.duetime.faults.run;

import io.duetime.Duetime;
import io.duetime.Worker;
import io.duetime.faults.outbox.OutboxNode;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** A worker JVM, which journals each run. It starts at the command {@link Client#GO}. */
final class WorkerMain {
    static final String WORKING = "is working";
    static final String BEGIN_SUBMIT = "begin to submit ";
    static final String SUBMIT_STANDS = "the submit stands";

    /** With a JDBC URL in this property, the worker also writes to the outbox. */
    static final String DATABASE = "run.database";

    private WorkerMain() {}

    public static void main(String[] arguments) throws IOException {
        try (Client client = Client.of(arguments)) {
            JobHandler jobs = new JobHandler(client);
            FlowHandlers flows = new FlowHandlers(client);
            try (Duetime duetime =
                            client.duetime().listener(jobs).listener(flows).build();
                    OutboxNode outbox = outboxOrNull(client, duetime)) {
                Worker.Builder builder = client.worker(duetime);
                for (JobType type : JobType.values()) {
                    builder.handle(type.type(), type.withLimits(jobs.options()), jobs);
                }
                flows.addTo(builder);
                Client.commands().forEach(command -> {
                    if (command.equals(Client.GO)) {
                        builder.start();
                        if (outbox != null) {
                            outbox.startWriting();
                        }
                        System.out.println(WORKING);
                    } else if (command.equals(Heap.MEASURE)) {
                        Heap.report();
                    } else {
                        submitAllButTheLast(
                                new FlowProducer(duetime, client.journal()), command.substring(BEGIN_SUBMIT.length()));
                    }
                });
            }
        }
    }

    private static OutboxNode outboxOrNull(Client client, Duetime duetime) {
        String url = System.getProperty(DATABASE);
        return url == null ? null : new OutboxNode(client.name(), Long.getLong(Client.SEED), url, duetime);
    }

    /** Never returns: the process is about to be killed. */
    private static void submitAllButTheLast(FlowProducer producer, String batchId) {
        producer.submit(new BatchDraft(batchId, BatchDraft.LARGE), () -> {
            System.out.println(SUBMIT_STANDS);
            new CompletableFuture<Void>().join();
        });
    }
}
