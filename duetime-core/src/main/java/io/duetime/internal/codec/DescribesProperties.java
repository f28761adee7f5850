package io.duetime.internal.codec;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** A codec whose properties the check at a class's first {@code schedule} can compare with the class's fields. */
public interface DescribesProperties {
    /**
     * Tells what this codec does with each property of a class, by the property's Java name. A property that is not
     * both written and read back is left out.
     *
     * @return nothing if the class is not stored property by property
     */
    Optional<Map<String, Handling>> propertiesOf(Class<?> type) throws IOException;

    /** What a codec does with a property. */
    enum Handling {
        /** Written and read back, as the codec treats any value of its type. */
        KEPT,
        /** Written and read back by code of its own, so the fields of its type say nothing about it. */
        CONVERTED,
        /** Left out on purpose. */
        IGNORED
    }
}
