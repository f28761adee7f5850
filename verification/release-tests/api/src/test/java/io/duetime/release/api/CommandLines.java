package io.duetime.release.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.release.Release;
import io.duetime.testsupport.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Starts the project's programs, and reads their flags from their help. */
final class CommandLines {
    static final String DASHBOARD = "duetime-dashboard/pom.xml";
    static final String SERVER = "duetime-server/pom.xml";
    private static final String MIGRATION = "duetime-delayqueue/pom.xml";

    private static final Pattern MAIN_CLASS = Pattern.compile("io\\.duetime(\\.[a-z]+)+\\.[A-Z]\\w+");

    /** The start of an option's line, as in " -h, --help". A flag that a description mentions is indented further. */
    private static final Pattern OPTION = Pattern.compile("(?m)^ {2,6}(-[\\w-]+(, -[\\w-]+)*)");

    private CommandLines() {}

    /** Returns lines such as {@code duetime-delayqueue import --dry-run}. */
    static List<String> flagsToday() throws IOException, ClassNotFoundException {
        List<String> flags = new ArrayList<>();
        flags.addAll(flags("duetime-dashboard", DASHBOARD, "--help"));
        flags.addAll(flags("duetime-delayqueue", MIGRATION, "--help"));
        for (String command : List.of("inspect", "import", "export")) {
            flags.addAll(flags("duetime-delayqueue " + command, MIGRATION, command, "--help"));
        }
        flags.addAll(flags("duetime-server", SERVER, "--help"));
        flags.addAll(flags("./run", "run", "--help"));
        flags.addAll(flags("./bench", "bench", "--help"));
        return flags;
    }

    /** @param launcher the script or the POM that names the program's main class */
    static ChildJvm start(String launcher, String... arguments) throws IOException, ClassNotFoundException {
        List<String> mainClasses = MAIN_CLASS
                .matcher(Files.readString(Release.checkout().resolve(launcher)))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        assertThat(mainClasses).as("the main classes in %s", launcher).hasSize(1);
        return ChildJvm.start(Class.forName(mainClasses.get(0), false, CommandLines.class.getClassLoader()), arguments);
    }

    private static List<String> flags(String program, String launcher, String... arguments)
            throws IOException, ClassNotFoundException {
        try (ChildJvm help = start(launcher, arguments)) {
            assertThat(help.awaitExit())
                    .as("%s printed %s", program, help.lines())
                    .isZero();
            return OPTION.matcher(String.join("\n", help.lines()))
                    .results()
                    .flatMap(option -> Stream.of(option.group(1).split(", ")))
                    .map(flag -> program + " " + flag)
                    .toList();
        }
    }
}
