package io.duetime.dashboard.internal.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The files in the dashboard's jar. They lie where no host serves static content from. */
public final class Resources {
    private Resources() {}

    public static Optional<byte[]> find(String name) {
        try (InputStream in = Resources.class.getResourceAsStream("/io/duetime/dashboard/" + name)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] require(String name) {
        return find(name).orElseThrow(() -> new IllegalStateException("the dashboard's jar lacks " + name));
    }
}
