package io.duetime;

/**
 * Is told of each death of a type's tasks, at least once and on one of the workers that have it. Meant to be
 * implemented; must be safe to repeat, and thread-safe.
 *
 * @param <T> the payload type
 */
@FunctionalInterface
public interface DeadHandler<T> {
    /**
     * Deals with one death. If it throws, it is tried again as its {@link HandlerOptions#retry} says. A {@link
     * TaskSignal} sets the delay or gives up; each kind spends an attempt. The task stays among the dead either way.
     */
    void onDead(Death<T> death) throws Exception;
}
