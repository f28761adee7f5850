package io.duetime.faults.run;

import io.duetime.Duetime;
import io.duetime.TaskType;
import io.duetime.Worker;
import java.io.IOException;
import java.util.stream.Stream;

/** A worker JVM on the jars of release 0.1.0. It starts at the command {@link Client#GO}. */
final class ReleasedWorkerMain {
    /** This property has the names of its types, with commas between. */
    static final String TYPES = "run.types";

    private ReleasedWorkerMain() {}

    public static void main(String[] arguments) throws IOException {
        if (Stream.of(Duetime.class.getMethods())
                .anyMatch(method -> method.getName().equals("batches"))) {
            throw new IllegalStateException("Release 0.1.0 has no batches, so the class path is of a later one");
        }
        try (Client client = Client.of(arguments)) {
            JobHandler jobs = new JobHandler(client);
            try (Duetime duetime = client.duetime().listener(jobs).build()) {
                Worker.Builder builder = client.worker(duetime);
                for (String name : System.getProperty(TYPES).split(",", -1)) {
                    builder.handle(TaskType.of(name, Job.class).partitions(JobType.PARTITIONS), jobs.options(), jobs);
                }
                Client.commands().forEach(go -> {
                    builder.start();
                    System.out.println(WorkerMain.WORKING);
                });
            }
        }
    }
}
