package io.duetime.internal.history;

import io.duetime.internal.support.Futures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** Reads one partition's timelines one call at a time. Ids that are asked for meanwhile share the next call. */
final class ReadLane {
    private static final int MAX_IDS = 250;

    private record Question(String id, CompletableFuture<Timeline> answer) {}

    private final HistoryStore store;
    private final Queue<Question> waiting = new ArrayDeque<>();
    private boolean isReading;

    ReadLane(HistoryStore store) {
        this.store = store;
    }

    CompletableFuture<Timeline> read(String id) {
        Question question = new Question(id, new CompletableFuture<>());
        boolean wasIdle;
        synchronized (this) {
            waiting.add(question);
            wasIdle = !isReading;
            isReading = true;
        }
        if (wasIdle) {
            readNext();
        }
        return question.answer;
    }

    private void readNext() {
        List<Question> asked = take();
        if (asked.isEmpty()) {
            return;
        }
        var unused = Futures.<List<Timeline>>attempt(
                        () -> store.read(asked.stream().map(Question::id).toList()))
                .whenCompleteAsync(
                        (found, failure) -> {
                            readNext();
                            for (int i = 0; i < asked.size(); i++) {
                                if (failure == null) {
                                    asked.get(i).answer.complete(found.get(i));
                                } else {
                                    asked.get(i).answer.completeExceptionally(failure);
                                }
                            }
                        },
                        store.type().store().background());
    }

    private synchronized List<Question> take() {
        List<Question> taken = new ArrayList<>();
        while (taken.size() < MAX_IDS && !waiting.isEmpty()) {
            taken.add(waiting.remove());
        }
        isReading = !taken.isEmpty();
        return taken;
    }
}
