package io.duetime.internal.worker;

import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.TaskContext;
import io.duetime.TaskType;
import io.duetime.internal.payload.Payloads;

/** A type with its handler. */
record Binding<T>(TaskType<T> type, HandlerOptions options, Handler<? super T> handler) {
    void handle(byte[] payload, TaskContext context) throws Exception {
        handler.handle(Payloads.decode(type, payload), context);
    }
}
