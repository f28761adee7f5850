package io.duetime.spring;

import static io.duetime.spring.internal.setup.SetupException.checked;

import io.duetime.HandlerOptions;
import io.duetime.PayloadCodec;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.spring.internal.beans.BeanMethod;
import io.duetime.spring.internal.beans.MethodFinder;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.beans.factory.BeanExpressionException;
import org.springframework.beans.factory.config.BeanExpressionContext;
import org.springframework.beans.factory.config.BeanExpressionResolver;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.env.Environment;

/** Turns the beans' annotated methods into handlers and schedules. */
final class AnnotatedMethods {
    static final MethodFinder FINDER =
            new MethodFinder(List.of(TaskHandler.class, BulkTaskHandler.class, Recurring.class, OnDead.class));

    private final ConfigurableListableBeanFactory beans;
    private final Environment environment;
    private final Map<String, TaskType<?>> typeBeans = new HashMap<>();

    AnnotatedMethods(ConfigurableApplicationContext context) {
        beans = context.getBeanFactory();
        environment = context.getEnvironment();
        beans.getBeansOfType(TaskQueue.class).values().stream()
                .map(queue -> (TaskType<?>) queue.type())
                .filter(Objects::nonNull) // A mocked queue has no type.
                .forEach(type -> typeBeans.put(type.name(), type));
        beans.getBeansOfType(TaskType.class).values().forEach(type -> typeBeans.put(type.name(), type));
    }

    /** Returns the methods that it added. */
    List<BeanMethod> addTo(WorkerPlan plan) {
        List<BeanMethod> methods = FINDER.in(beans);
        methods.forEach(method -> add(method, plan));
        return methods;
    }

    /** Resolves property placeholders, and then SpEL expressions. */
    private String resolve(String text) {
        String resolved = environment.resolveRequiredPlaceholders(text);
        BeanExpressionResolver expressions = beans.getBeanExpressionResolver();
        try {
            return expressions == null
                    ? resolved
                    : Objects.toString(expressions.evaluate(resolved, new BeanExpressionContext(beans, null)), "");
        } catch (BeanExpressionException e) {
            throw new IllegalArgumentException(
                    NestedExceptionUtils.getMostSpecificCause(e).getMessage(), e);
        }
    }

    private void add(BeanMethod method, WorkerPlan plan) {
        TaskHandler handler = AnnotatedElementUtils.findMergedAnnotation(method.method(), TaskHandler.class);
        Recurring recurring = AnnotatedElementUtils.findMergedAnnotation(method.method(), Recurring.class);
        OnDead onDead = AnnotatedElementUtils.findMergedAnnotation(method.method(), OnDead.class);
        BulkTaskHandler bulk = AnnotatedElementUtils.findMergedAnnotation(method.method(), BulkTaskHandler.class);
        HandlerRegistry registry = plan.registryFor(method.toString());
        if (handler != null && recurring != null) {
            throw method.refused("has both @TaskHandler and @Recurring. @Recurring alone makes it a handler");
        } else if (bulk != null && (handler != null || recurring != null || onDead != null)) {
            throw method.refused("has @BulkTaskHandler, and so can have no other annotation of Duetime's");
        } else if (bulk != null) {
            TaskType<?> type = typeOf(method, "@BulkTaskHandler", bulk.value(), method.bulkPayloadType());
            registry.handleBulk(type, bulk.size(), method.bulkHandlerOn(beans));
        } else if (onDead != null && (handler != null || recurring != null)) {
            throw method.refused("has @OnDead, and so cannot handle tasks too");
        } else if (onDead != null) {
            TaskType<?> type = typeOf(method, "@OnDead", onDead.value(), method.deathPayloadType());
            registry.onDead(type, HandlerOptions.defaults(), method.deadHandlerOn(beans));
        } else if (handler != null) {
            addHandler(method, handler, registry);
        } else if (recurring != null) {
            addRecurring(method, recurring, registry);
        }
    }

    private void addHandler(BeanMethod method, TaskHandler annotation, HandlerRegistry registry) {
        registry.handle(
                typeOf(method, "@TaskHandler", annotation.value(), method.payloadType()), method.handlerOn(beans));
    }

    private TaskType<?> typeOf(BeanMethod method, String annotation, String name, Type payload) {
        TaskType<?> reflected =
                checked(annotation + " on " + method, () -> TaskType.ofReflected(resolve(name), payload));
        TaskType<?> type = typeBeans.getOrDefault(reflected.name(), reflected);
        if (!ResolvableType.forType(payload).isAssignableFrom(ResolvableType.forType(type.payloadType()))) {
            throw method.refused("takes a " + payload.getTypeName() + ", but the bean of type \"" + type.name()
                    + "\" has the payload " + type.payloadType().getTypeName());
        }
        return type;
    }

    private void addRecurring(BeanMethod method, Recurring annotation, HandlerRegistry registry) {
        method.requireNoPayload();
        String where = "@Recurring on " + method;
        TaskType<Object> type = checked(
                "name of " + where,
                () -> TaskType.of(
                                annotation.name().isEmpty() ? method.shortName() : resolve(annotation.name()),
                                Object.class)
                        .codec(PayloadCodec.json()));
        registry.handle(type, method.handlerOn(beans));
        new RecurringAttributes(annotation, where, this::resolve)
                .schedule(type.name())
                .ifPresent(schedule -> registry.declare(type, schedule));
    }
}
