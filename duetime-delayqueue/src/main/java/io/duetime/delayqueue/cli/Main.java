package io.duetime.delayqueue.cli;

import io.duetime.DuetimeException;
import java.io.PrintWriter;
import java.util.Map;
import org.redisson.client.RedisException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the runnable jar. */
@Command(
        name = "duetime-delayqueue",
        description = "Moves messages between Redisson's RDelayedQueue and Duetime. Safe to kill and run again.",
        subcommands = {InspectCommand.class, ImportCommand.class, ExportCommand.class},
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        usageHelpWidth = 100,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done, and nothing is left",
            "1:Some messages are left, and listed",
            "2:Bad arguments",
            "3:Redis failed or cannot be reached; run again"
        })
public final class Main {
    static final int DONE = 0;
    static final int MESSAGES_LEFT = 1;
    static final int BAD_ARGUMENTS = 2;
    static final int FAILED = 3;

    private Main() {}

    public static void main(String[] args) {
        // Of the logs, only Duetime's warnings are news: this class reports failures once, in words.
        Map.of("defaultLogLevel", "off", "log.io.duetime", "warn", "showThreadName", "false", "showLogName", "false")
                .forEach((name, value) -> System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + name, value));
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((e, args) -> explainUsage(e))
                .setExecutionExceptionHandler((e, command, parsed) -> explainFailure(e, command.getErr()));
    }

    private static int explainUsage(ParameterException e) {
        CommandLine command = e.getCommandLine();
        command.getErr().println(e.getMessage());
        if (command.getParent() == null) {
            command.usage(command.getErr());
        } else if (!UnmatchedArgumentException.printSuggestions(e, command.getErr())) {
            command.getErr().println("For the options, run: " + command.getCommandName() + " --help");
        }
        return BAD_ARGUMENTS;
    }

    private static int explainFailure(Exception e, PrintWriter err) {
        if (e instanceof IllegalArgumentException || e instanceof DuetimeException || e instanceof RedisException) {
            err.println(e.getMessage());
        } else {
            e.printStackTrace(err);
        }
        return e instanceof IllegalArgumentException ? BAD_ARGUMENTS : FAILED;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"duetime-delayqueue " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
