package io.duetime;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/**
 * Names a generic payload type: {@code new TypeRef<List<Order>>() {}}.
 *
 * @param <T> the payload type
 */
public abstract class TypeRef<T> {
    private final Type type;

    protected TypeRef() {
        if (!(getClass().getGenericSuperclass() instanceof ParameterizedType parent)) {
            throw new IllegalArgumentException("TypeRef needs a type argument, as in new TypeRef<List<Order>>() {}");
        }
        type = parent.getActualTypeArguments()[0];
    }

    final Type type() {
        return type;
    }
}
