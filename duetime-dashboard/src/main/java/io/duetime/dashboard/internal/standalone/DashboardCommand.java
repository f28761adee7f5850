package io.duetime.dashboard.internal.standalone;

import io.duetime.Duetime;
import io.duetime.dashboard.internal.Dashboard;
import io.duetime.dashboard.internal.Settings;
import io.duetime.dashboard.internal.auth.Guard;
import io.duetime.dashboard.internal.auth.TokenGuard;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The main class of the runnable jar. */
@Command(
        name = "duetime-dashboard",
        sortOptions = false,
        usageHelpWidth = 100,
        description = "Serves Duetime's web page and JSON API for one namespace.")
public final class DashboardCommand implements Callable<Integer> {
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(3);

    @Mixin
    RedisOptions redis = new RedisOptions();

    @Option(
            names = "--namespace",
            paramLabel = "NAME",
            description = "The application's namespace. Default: ${DEFAULT-VALUE}.")
    String namespace = "default";

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "The address to listen on. Default: ${DEFAULT-VALUE}.")
    String bind = "127.0.0.1";

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The port to listen on, or 0 for any. Default: ${DEFAULT-VALUE}.")
    int port = 8484;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            defaultValue = "${env:DUETIME_DASHBOARD_TOKEN}",
            description =
                    "What callers must know. Default: DUETIME_DASHBOARD_TOKEN from the environment, or else a random one, which is printed.")
    @Nullable
    String token;

    @Option(names = "--read-only", description = "Refuse every action.")
    boolean readOnly;

    @Option(names = "--hide-payloads", description = "Show no payloads, headers or error messages.")
    boolean hidePayloads;

    @Option(
            names = "--sample-interval",
            paramLabel = "SECONDS",
            description = "The time between the points of the charts. Default: ${DEFAULT-VALUE}.")
    int sampleSeconds = Settings.DEFAULT_SAMPLE_SECONDS;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    DashboardCommand() {}

    public static void main(String[] args) {
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.org.redisson", "warn");
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.showDateTime", "true");
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.dateTimeFormat", "yyyy-MM-dd'T'HH:mm:ssXXX");
        // Without it, a client that stalls in mid-request holds a thread for ever.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "30");
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        System.exit(new CommandLine(new DashboardCommand())
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
                .execute(args));
    }

    private static int report(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null && cause.toString().equals(failure.getMessage())) {
            return report(cause);
        }
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        boolean usage = failure instanceof IllegalArgumentException;
        System.err.println(failure.getMessage() + (usage || cause == null ? "" : ": " + root.getMessage()));
        return usage ? CommandLine.ExitCode.USAGE : CommandLine.ExitCode.SOFTWARE;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        String secret = token == null ? UUID.randomUUID().toString().replace("-", "") : token;
        Guard guard = new TokenGuard("--token", secret, Clock.systemUTC());
        Settings settings = new Settings(readOnly, hidePayloads, Duration.ofSeconds(sampleSeconds));
        InetSocketAddress address = new InetSocketAddress(bind, port);
        try (Duetime duetime = Duetime.builder(Redisson.create(redis.config()))
                        .namespace(namespace)
                        .callTimeout(CALL_TIMEOUT)
                        .build();
                Dashboard dashboard = new Dashboard(duetime, guard, settings);
                DashboardServer server = listen(dashboard, address)) {
            if (token == null) {
                System.out.println("Token: " + secret);
            }
            System.out.println(
                    "Dashboard: http://" + (bind.contains(":") ? "[" + bind + "]" : bind) + ":" + server.port() + "/");
            new CountDownLatch(1).await();
        }
        return CommandLine.ExitCode.OK;
    }

    private DashboardServer listen(Dashboard dashboard, InetSocketAddress address) throws IOException {
        try {
            return new DashboardServer(dashboard, address);
        } catch (IOException e) {
            throw new IOException("Cannot listen on " + bind + ":" + port, e);
        }
    }
}
