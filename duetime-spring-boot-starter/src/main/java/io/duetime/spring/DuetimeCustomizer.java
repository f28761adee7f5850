package io.duetime.spring;

import io.duetime.Duetime;

/** A bean that adjusts the {@link Duetime} bean's builder, after the properties are applied. Meant to be implemented. */
@FunctionalInterface
public interface DuetimeCustomizer {
    void customize(Duetime.Builder builder);
}
