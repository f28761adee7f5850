package io.duetime.server.internal;

import io.duetime.DuetimeException;
import io.duetime.server.internal.config.ConfigException;
import io.duetime.server.internal.config.ServerConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.redisson.client.RedisException;
import org.springframework.core.NestedExceptionUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** The command line. */
@Command(
        name = "duetime-server",
        sortOptions = false,
        usageHelpWidth = 100,
        description = "Takes tasks over HTTP, and posts each to its type's URL when it is due.")
public final class ServerCommand implements Callable<Integer> {
    @Option(names = "--config", paramLabel = "FILE", description = "The YAML file. Default: ${DEFAULT-VALUE}.")
    Path file = Path.of("server.yaml");

    @Option(names = "--check", description = "Only check the file. This needs its variables, but no Redis.")
    boolean check;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Override
    public Integer call() throws InterruptedException {
        try {
            ServerConfig config = ServerConfig.read(file, System.getenv());
            if (check) {
                System.out.println(file + " is valid.");
            } else {
                serve(config);
            }
            return ExitCode.OK;
        } catch (ConfigException e) {
            return fail(ExitCode.USAGE, file + ": " + e.getMessage());
        } catch (IOException e) {
            return fail(ExitCode.SOFTWARE, e.getMessage() + ": " + NestedExceptionUtils.getMostSpecificCause(e));
        } catch (RedisException | DuetimeException e) {
            return fail(
                    ExitCode.SOFTWARE,
                    "Cannot use Redis: "
                            + NestedExceptionUtils.getMostSpecificCause(e).getMessage());
        }
    }

    private static void serve(ServerConfig config) throws IOException, InterruptedException {
        Server server = new Server(config);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "duetime-shutdown"));
        String host = config.bind().contains(":") ? "[" + config.bind() + "]" : config.bind();
        System.out.println("Listening on http://" + host + ":" + server.port() + "/");
        new CountDownLatch(1).await();
    }

    private static int fail(int status, String message) {
        System.err.println(message);
        return status;
    }
}
