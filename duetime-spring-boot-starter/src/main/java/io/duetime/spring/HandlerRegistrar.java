package io.duetime.spring;

/** A bean that adds handlers in code, beside the {@link TaskHandler} methods. Meant to be implemented. */
@FunctionalInterface
public interface HandlerRegistrar {
    /** Called once. The registry is of no use afterwards. */
    void register(HandlerRegistry registry);
}
