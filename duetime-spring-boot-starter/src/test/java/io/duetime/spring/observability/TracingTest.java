package io.duetime.spring.observability;

import static io.duetime.spring.observability.Apps.MAIL;
import static org.assertj.core.api.Assertions.assertThat;

import brave.Tracing;
import brave.handler.MutableSpan;
import brave.handler.SpanHandler;
import brave.propagation.TraceContext;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.RetryPolicy;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.testsupport.TestClock;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.brave.bridge.BraveCurrentTraceContext;
import io.micrometer.tracing.brave.bridge.BravePropagator;
import io.micrometer.tracing.brave.bridge.BraveTracer;
import io.micrometer.tracing.handler.PropagatingReceiverTracingObservationHandler;
import io.micrometer.tracing.handler.PropagatingSenderTracingObservationHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class TracingTest {
    private final List<MutableSpan> spans = new CopyOnWriteArrayList<>();
    private final Tracing brave = Tracing.newBuilder()
            .addSpanHandler(new SpanHandler() {
                @Override
                public boolean end(TraceContext context, MutableSpan span, Cause cause) {
                    return spans.add(span);
                }
            })
            .build();
    private final Tracer tracer =
            new BraveTracer(brave.tracer(), new BraveCurrentTraceContext(brave.currentTraceContext()));

    @AfterEach
    void closeTracing() {
        brave.close();
    }

    @Test
    void aBulkIsOneSpanWhichContinuesATraceOnlyIfItHasOneTask() {
        tracedApp().run(app -> {
            Duetime duetime = app.getBean(Duetime.class);
            List<Map<String, String>> logContexts = new CopyOnWriteArrayList<>();
            duetime.worker()
                    .handleBulk(MAIL, 10, tasks -> logContexts.add(MDC.getCopyOfContextMap()))
                    .start();
            duetime.queue(MAIL).scheduleAll(List.of(Task.of("a"), Task.of("b")));
            Apps.runDue(app);
            duetime.queue(MAIL).schedule(Task.of("c").id("c"));
            Apps.runDue(app);

            assertThat(spans).map(span -> span.tag("duetime.bulk")).containsExactly(null, null, "2", null, "1");
            assertThat(spans.get(2).parentId()).isNull();
            assertThat(spans.get(4).parentId()).isEqualTo(spans.get(3).id());
            assertThat(logContexts.get(0)).isEqualTo(Map.of("duetime.type", "mail", "duetime.bulk", "2"));
            assertThat(logContexts.get(1)).containsEntry("duetime.id", "c");
        });
    }

    @Test
    void eachRunContinuesTheTraceOfItsScheduling() {
        tracedApp().run(app -> {
            Duetime duetime = app.getBean(Duetime.class);
            List<String> tracesInHandler = new CopyOnWriteArrayList<>();
            duetime.worker()
                    .handle(
                            MAIL,
                            HandlerOptions.defaults().retry(RetryPolicy.delays(Duration.ZERO)),
                            (text, context) -> {
                                tracesInHandler.add(
                                        tracer.currentSpan().context().traceId());
                                switch (tracesInHandler.size()) {
                                    case 1 -> throw TaskSignal.snooze(Duration.ZERO);
                                    case 2 -> throw new IOException("no route");
                                    default -> {}
                                }
                            })
                    .start();
            Span request = tracer.nextSpan().start();
            try (var scope = tracer.withSpan(request)) {
                duetime.queue(MAIL).schedule(Task.of("hello").id("m"));
            }

            Apps.runDue(app);

            assertThat(tracesInHandler)
                    .hasSize(3)
                    .containsOnly(request.context().traceId());
            assertThat(spans)
                    .map(MutableSpan::name)
                    .containsExactly("schedule mail", "handle mail", "handle mail", "handle mail");
            assertThat(spans.get(0).parentId()).isEqualTo(request.context().spanId());
            List<MutableSpan> runs = spans.subList(1, 4);
            assertThat(runs)
                    .map(MutableSpan::parentId)
                    .containsOnly(spans.get(0).id());
            assertThat(runs).map(span -> span.error() != null).containsExactly(false, true, false);
            assertThat(runs.get(2).tags()).containsEntry("duetime.id", "m").containsEntry("duetime.attempt", "2");
        });
    }

    @Test
    void aTraceNeverPushesATaskOverItsLimitOfHeaders() {
        tracedApp().run(app -> {
            TaskQueue<String> mails = app.getBean(Duetime.class).queue(MAIL);

            mails.schedule(Task.of("hello").id("m").header("note", "x".repeat(8150)));

            assertThat(mails.find("m").orElseThrow().headers()).containsOnlyKeys("note");
        });
    }

    @Test
    void theLogContextLastsForTheRunOnly() {
        ExecutorService thread = Executors.newSingleThreadExecutor();
        Apps.at(new TestClock()).run(app -> {
            Duetime duetime = app.getBean(Duetime.class);
            Map<String, String> seen = new ConcurrentHashMap<>();
            duetime.worker()
                    .executor(thread)
                    .handle(MAIL, (text, context) -> {
                        seen.putAll(MDC.getCopyOfContextMap());
                        throw TaskSignal.giveUp("enough");
                    })
                    .start();
            duetime.queue(MAIL).schedule(Task.of("hello").id("m"));
            assertThat(duetime.queue(MAIL).find("m").orElseThrow().headers()).isEmpty();

            Apps.runDue(app);

            assertThat(seen).isEqualTo(Map.of("duetime.type", "mail", "duetime.id", "m", "duetime.attempt", "1"));
            assertThat(thread.submit(MDC::getCopyOfContextMap).get()).isNullOrEmpty();
        });
        thread.shutdown();
    }

    private ApplicationContextRunner tracedApp() {
        ObservationRegistry registry = ObservationRegistry.create();
        BravePropagator propagator = new BravePropagator(brave);
        registry.observationConfig()
                .observationHandler(new PropagatingSenderTracingObservationHandler<>(tracer, propagator))
                .observationHandler(new PropagatingReceiverTracingObservationHandler<>(tracer, propagator));
        return Apps.at(new TestClock()).withBean(ObservationRegistry.class, () -> registry);
    }
}
