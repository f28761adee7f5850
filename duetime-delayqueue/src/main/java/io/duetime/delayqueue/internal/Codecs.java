package io.duetime.delayqueue.internal;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.redisson.client.codec.Codec;

/** Makes a Redisson codec from its name. */
public final class Codecs {
    private static final List<String> COMMON = List.of(
            "org.redisson.client.codec.StringCodec",
            "org.redisson.codec.Kryo5Codec",
            "org.redisson.codec.JsonJacksonCodec",
            "org.redisson.codec.SerializationCodec");

    private Codecs() {}

    /** Takes a class name, or that of a common codec in any case and without its package or its "Codec". */
    public static Codec named(String name) {
        Pattern common = Pattern.compile(
                ".*\\." + Pattern.quote(name.strip().replace("-", "")) + "(Codec)?", Pattern.CASE_INSENSITIVE);
        String className =
                COMMON.stream().filter(common.asMatchPredicate()).findFirst().orElse(name.strip());
        try {
            return Class.forName(className, false, Thread.currentThread().getContextClassLoader())
                    .asSubclass(Codec.class)
                    .getConstructor()
                    .newInstance();
        } catch (ClassNotFoundException | ClassCastException e) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" is no codec. Use StringCodec, Kryo5Codec, JsonJacksonCodec, SerializationCodec,"
                            + " or the full name of a Redisson codec on the class path",
                    e);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new IllegalArgumentException(
                    "Cannot create " + className + ", which needs its library and a constructor without arguments: "
                            + Objects.requireNonNullElse(e.getCause(), e),
                    e);
        }
    }
}
