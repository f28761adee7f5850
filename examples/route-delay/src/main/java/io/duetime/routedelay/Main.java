package io.duetime.routedelay;

import io.duetime.routedelay.input.InputException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;

/** What {@code ./run} starts. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.exit(run(arguments));
    }

    static int run(String... arguments) throws InterruptedException {
        Options options = new Options();
        CommandLine command = new CommandLine(options)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
        try {
            if (CommandLine.printHelpIfRequested(command.parseArgs(arguments))) {
                return ExitCode.OK;
            }
            options.check();
        } catch (ParameterException | IllegalArgumentException e) {
            return fail(ExitCode.USAGE, e.getMessage() + "\nSee ./run --help.");
        }
        try {
            List<String> faults = new Launcher(options).run();
            return faults.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
        } catch (InputException e) {
            return fail(ExitCode.USAGE, e.getMessage());
        } catch (IOException | RuntimeException e) {
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
            return fail(ExitCode.SOFTWARE, cause.getClass().getSimpleName() + ": " + cause.getMessage());
        }
    }

    private static int fail(int status, @Nullable String message) {
        System.err.println("error: " + message);
        return status;
    }
}
