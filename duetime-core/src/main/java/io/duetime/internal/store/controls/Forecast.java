package io.duetime.internal.store.controls;

import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Counts what falls due in each of the next steps. */
public enum Forecast {
    TASKS,
    SCHEDULES;

    private static final Script SCRIPT = Script.harmless("types/forecast");
    private static final int MAX_STEPS = 200;

    public CompletableFuture<List<Long>> read(TypeStore type, Duration step, int steps) {
        Checks.between("steps", steps, 1, MAX_STEPS);
        List<byte[]> arguments =
                List.of(Bytes.of(Micros.of(Checks.positive("step", step))), Bytes.of(steps), Bytes.of(name()));
        return type.readAll(Needs.NONE, SCRIPT, arguments)
                .thenApply(all ->
                        IntStream.range(0, steps).mapToObj(at -> sum(all, at)).toList());
    }

    private static long sum(List<Reply> replies, int at) {
        return replies.stream()
                .mapToLong(reply -> reply.isEmpty() ? 0 : reply.number(at))
                .sum();
    }
}
