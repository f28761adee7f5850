package io.duetime.server.internal.config;

/** A mistake in the configuration file. It has no cause, since a parser's message may quote a secret. */
public final class ConfigException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ConfigException(String message) {
        super(message);
    }
}
