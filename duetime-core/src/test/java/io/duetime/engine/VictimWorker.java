package io.duetime.engine;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.RunListener;
import io.duetime.RunOutcome;
import io.duetime.TaskContext;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.testsupport.Clients;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A worker JVM that says what it does. Arguments: address, namespace, lease in ms. The payload is its instruction. */
public final class VictimWorker {
    static final TaskType<String> TYPE = TaskType.of("victim", String.class);

    private VictimWorker() {}

    /** Returns, and leaves it to the worker to keep the JVM alive. */
    public static void main(String[] arguments) {
        Duetime.builder(Clients.connect(arguments[0]))
                .namespace(arguments[1])
                .listener(new RunListener() {
                    @Override
                    public void onEnd(TaskContext context, RunOutcome outcome, Duration runTime) {
                        System.out.println("end " + context.id() + " " + outcome);
                    }
                })
                .build()
                .worker()
                .handle(TYPE, options(Duration.ofMillis(Long.parseLong(arguments[2]))), VictimWorker::obey)
                .start();
    }

    static HandlerOptions options(Duration lease) {
        return HandlerOptions.defaults().concurrency(50).lease(lease).maxLostWorkers(3);
    }

    private static void obey(String instruction, TaskContext context) throws InterruptedException {
        System.out.println("start " + context.id());
        switch (instruction) {
            case "halt" -> Runtime.getRuntime().halt(1);
            case "work" -> Thread.sleep(100);
            default -> {
                while (!context.isLost()) {
                    LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
                }
                Thread.interrupted();
                if (instruction.equals("fail once lost")) {
                    throw TaskSignal.giveUp("too late");
                }
            }
        }
    }
}
