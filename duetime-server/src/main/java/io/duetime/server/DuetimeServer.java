package io.duetime.server;

import io.duetime.server.internal.ServerCommand;
import java.util.Map;
import picocli.CommandLine;

/** The main class of the runnable jar. */
public final class DuetimeServer {
    private static final Map<String, String> LOG_SETTINGS = Map.of(
            "log.org.redisson", "warn",
            "log.org.eclipse.jetty", "warn",
            // At debug level this client would log each request's headers, with their secrets.
            "log.org.apache.hc", "warn",
            "showDateTime", "true",
            "dateTimeFormat", "yyyy-MM-dd'T'HH:mm:ssXXX");

    private DuetimeServer() {}

    /** Runs until the process is ended. Exits with 2 for a wrong file, and with 1 if the port or Redis cannot be used. */
    public static void main(String[] args) {
        LOG_SETTINGS.forEach(
                (name, value) -> System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + name, value));
        System.exit(new CommandLine(new ServerCommand()).execute(args));
    }
}
