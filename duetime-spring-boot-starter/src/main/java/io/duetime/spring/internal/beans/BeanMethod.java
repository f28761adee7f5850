package io.duetime.spring.internal.beans;

import io.duetime.BulkHandler;
import io.duetime.BulkTask;
import io.duetime.DeadHandler;
import io.duetime.Death;
import io.duetime.Handler;
import io.duetime.TaskContext;
import io.duetime.spring.internal.setup.SetupException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.KotlinDetector;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** An annotated method of a bean: checks its signature, and calls it. */
public record BeanMethod(String beanName, Class<?> owner, Method method) {
    private interface Call {
        @Nullable
        Object with(Object... arguments) throws Exception;
    }

    public Type payloadType() {
        refuseSuspendFunction();
        List<Type> payloads = payloadTypes();
        if (payloads.size() != 1 || method.getParameterCount() > 2) {
            throw refused("must take the payload and, if wanted, a TaskContext");
        }
        Type payload = payloads.get(0);
        if (elementOf(payload).toClass() == BulkTask.class) {
            throw refused("takes BulkTasks, and so needs @BulkTaskHandler in place of @TaskHandler");
        }
        return payload instanceof Class<?> plain ? ClassUtils.resolvePrimitiveIfNecessary(plain) : payload;
    }

    public Type deathPayloadType() {
        if (!Arrays.equals(method.getParameterTypes(), new Class<?>[] {Death.class})
                || payloadTypes().get(0) instanceof WildcardType
                || method.getGenericParameterTypes()[0] == Death.class) {
            throw refused("must take only a Death that names its payload, such as Death<Order>");
        }
        return payloadTypes().get(0);
    }

    public Type bulkPayloadType() {
        if (Arrays.equals(method.getParameterTypes(), new Class<?>[] {List.class})) {
            Type payload = argumentOf(payloadTypes().get(0));
            if (takesBulkTasks()) {
                payload = argumentOf(payload);
            }
            if (payload instanceof Class<?> || payload instanceof ParameterizedType) {
                return payload;
            }
        }
        throw refused("must take only a List that names its payload, such as List<Row> or List<BulkTask<Row>>");
    }

    public <T> BulkHandler<T> bulkHandlerOn(BeanFactory beans) {
        Call call = voidCallOn(beans);
        return takesBulkTasks()
                ? call::with
                : tasks -> call.with(tasks.stream().map(BulkTask::payload).toList());
    }

    public void requireNoPayload() {
        refuseSuspendFunction();
        if (!payloadTypes().isEmpty() || method.getParameterCount() > 1) {
            throw refused("must take nothing, or only a TaskContext");
        }
    }

    public <T> DeadHandler<T> deadHandlerOn(BeanFactory beans) {
        Call call = voidCallOn(beans);
        return call::with;
    }

    public Handler<Object> handlerOn(BeanFactory beans) {
        Call call = callOn(beans);
        Class<?>[] parameters = method.getParameterTypes();
        return (payload, context) -> ReturnValues.keep(
                call.with(Arrays.stream(parameters)
                        .map(type -> type == TaskContext.class ? context : payload)
                        .toArray()),
                context);
    }

    /** Returns the type of what it returns, with the bean's type arguments put in. */
    public Type resultType() {
        return GenericTypeResolver.resolveType(method.getGenericReturnType(), owner);
    }

    /** Kotlin gives it one more parameter, which would otherwise pass for a payload. */
    private void refuseSuspendFunction() {
        if (KotlinDetector.isSuspendingFunction(method)) {
            throw refused("must not be a suspend function: its task would be completed before the work is done");
        }
    }

    private Call voidCallOn(BeanFactory beans) {
        if (method.getReturnType() != void.class) {
            throw refused("must return void: no one task could keep its result");
        }
        return callOn(beans);
    }

    private Call callOn(BeanFactory beans) {
        Class<?> returned = ResolvableType.forMethodReturnType(method, owner).toClass();
        if (ReturnValues.isUnfinishedWork(returned)) {
            throw refused("must return void or a plain result, not " + returned.getSimpleName()
                    + ": its task would be completed before the work is done");
        }
        if (AnnotatedElementUtils.hasAnnotation(method, Async.class)
                || AnnotatedElementUtils.hasAnnotation(owner, Async.class)) {
            throw refused("must not be @Async: its task would be completed before the work is done");
        }
        Object bean = beans.getBean(beanName);
        Method invocable = invocableOn(bean);
        return arguments -> {
            try {
                return invocable.invoke(bean, arguments);
            } catch (InvocationTargetException e) {
                ReflectionUtils.rethrowException(e.getTargetException());
                throw e;
            }
        };
    }

    public String shortName() {
        return ClassUtils.getShortName(owner) + "." + method.getName();
    }

    public SetupException refused(String reason) {
        return new SetupException(this + " " + reason);
    }

    public List<Type> payloadTypes() {
        return Arrays.stream(method.getGenericParameterTypes())
                .filter(type -> type != TaskContext.class)
                .map(type -> GenericTypeResolver.resolveType(type, owner))
                .map(type -> type instanceof ParameterizedType death && death.getRawType() == Death.class
                        ? death.getActualTypeArguments()[0]
                        : type)
                .toList();
    }

    private boolean takesBulkTasks() {
        return elementOf(payloadTypes().get(0)).toClass() == BulkTask.class;
    }

    private static ResolvableType elementOf(Type list) {
        return ResolvableType.forType(list).as(List.class).getGeneric();
    }

    /** Returns null for a raw type. Kotlin writes {@code List<Row>} as {@code List<? extends Row>}. */
    private static @Nullable Type argumentOf(@Nullable Type type) {
        Type argument = type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[0] : null;
        return argument instanceof WildcardType wildcard && wildcard.getUpperBounds()[0] != Object.class
                ? wildcard.getUpperBounds()[0]
                : argument;
    }

    private Method invocableOn(Object bean) {
        int modifiers = method.getModifiers();
        if (Modifier.isStatic(modifiers)) {
            throw refused("must not be static");
        }
        if (AopUtils.isCglibProxy(bean) && (Modifier.isPrivate(modifiers) || Modifier.isFinal(modifiers))) {
            throw refused("must not be private or final, since the bean's proxy could not pass the call on");
        }
        try {
            Method invocable = AopUtils.selectInvocableMethod(method, bean.getClass());
            ReflectionUtils.makeAccessible(invocable);
            return invocable;
        } catch (IllegalStateException e) {
            throw new SetupException(this + " must be declared in one of the interfaces of the bean's proxy", e);
        }
    }

    @Override
    public String toString() {
        return Arrays.stream(method.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(", ", shortName() + "(", ") of bean " + beanName));
    }
}
