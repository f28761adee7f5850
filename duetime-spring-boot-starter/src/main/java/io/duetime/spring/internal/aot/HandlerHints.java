package io.duetime.spring.internal.aot;

import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.spring.internal.beans.BeanMethod;
import io.duetime.spring.internal.beans.MethodFinder;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.ExecutableMode;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/** Keeps the application's annotated methods, their payloads, and the payloads of its queue and type beans. */
public final class HandlerHints implements BeanFactoryInitializationAotProcessor {
    private final MethodFinder finder;

    public HandlerHints(MethodFinder finder) {
        this.finder = finder;
    }

    @Override
    public BeanFactoryInitializationAotContribution processAheadOfTime(ConfigurableListableBeanFactory beans) {
        List<BeanMethod> methods = finder.in(beans);
        List<Type> payloads = new ArrayList<>();
        methods.forEach(method -> payloads.addAll(method.payloadTypes()));
        methods.forEach(method -> payloads.add(method.resultType()));
        for (Class<?> holder : List.of(TaskQueue.class, TaskType.class)) {
            Stream.of(beans.getBeanNamesForType(holder, true, false))
                    .filter(beans::containsBeanDefinition)
                    .map(name -> beans.getMergedBeanDefinition(name)
                            .getResolvableType()
                            .as(holder)
                            .getGeneric())
                    .filter(payload -> payload.resolve() != null)
                    .map(ResolvableType::getType)
                    .forEach(payloads::add);
        }
        return (generation, code) -> {
            ReflectionHints hints = generation.getRuntimeHints().reflection();
            methods.forEach(method -> registerMethod(hints, method));
            payloads.forEach(payload -> registerPayload(hints, payload));
        };
    }

    /** Behind an interface proxy, the interface's method is the one that is called. */
    private static void registerMethod(ReflectionHints hints, BeanMethod method) {
        hints.registerMethod(method.method(), ExecutableMode.INVOKE);
        hints.registerMethod(
                ClassUtils.getInterfaceMethodIfPossible(method.method(), method.owner()), ExecutableMode.INVOKE);
    }

    private static void registerPayload(ReflectionHints hints, Type payload) {
        new BindingReflectionHintsRegistrar().registerReflectionHints(hints, payload);
        if (payload instanceof Class<?> base && base.isSealed()) {
            Stream.of(base.getPermittedSubclasses()).forEach(subclass -> registerPayload(hints, subclass));
        }
    }
}
