package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The command line of {@code ./bench}. */
@Command(
        name = "./bench",
        sortOptions = false,
        usageHelpWidth = 110,
        description =
                "Measures Duetime. Results go to the terminal and to out/bench. Exits with 1 if a measurement fails.")
public final class Bench implements Callable<Integer> {
    private static final List<String> PARTS = Part.ALL.stream().map(Part::name).toList();
    private static final Map<String, Sizes> SIZES = Map.of("quick", Sizes.QUICK, "smoke", Sizes.SMOKE);

    @Parameters(
            paramLabel = "WORD",
            description = "Parts, of those below (default: all). Smaller sizes: quick, or smoke to see that all works.")
    List<String> words = new ArrayList<>();

    @Option(
            names = "--systems",
            split = ",",
            paramLabel = "NAME",
            description = "Of duetime, rdelayedqueue, bullmq, db-scheduler, rqueue.")
    List<String> systems = new ArrayList<>();

    @Option(names = "--rows", split = ",", paramLabel = "NAME", description = "Rows, of those below.")
    Set<String> rows = new HashSet<>();

    @Option(
            names = "--against",
            paramLabel = "GIT_REF",
            description = "In remote and peers: also measures that commit's Duetime, and prints today's ratio to it.")
    @Nullable
    String against;

    @Option(names = "--rounds", paramLabel = "N", description = "Default: 3, and 1 for quick and smoke.")
    @Nullable
    Integer rounds;

    @Option(names = "--jfr", paramLabel = "DIR", description = "Writes a flight recording of each timed step of a JVM.")
    @Nullable
    Path jfr;

    @Option(
            names = "--commandstats",
            description = "Prints INFO commandstats after each timed step, and the slowest call.")
    boolean commandStats;

    @Option(names = "--publish", description = "Rewrites the figures and charts of these parts in docs/performance.md.")
    boolean publish;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this.")
    boolean help;

    public static void main(String[] arguments) {
        // Servers end by hooks of their own, which also delete their files.
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> ProcessHandle.current()
                        .children()
                        .filter(child -> child.info()
                                .command()
                                .filter(command -> command.matches(".*/(java|node)"))
                                .isPresent())
                        .forEach(ProcessHandle::destroy)));
        System.exit(commandLine().execute(arguments));
    }

    private static CommandLine commandLine() {
        CommandLine line = new CommandLine(new Bench());
        line.getCommandSpec()
                .usageMessage()
                .footerHeading("%nParts and their rows:%n")
                .footer(Part.ALL.stream()
                        .map(part -> "  %-10s%s".formatted(part.name(), String.join(", ", part.rows())))
                        .toArray(String[]::new));
        return line;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Plan plan;
        List<Part> parts;
        try {
            plan = plan();
            parts = parts(plan);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(commandLine(), e.getMessage(), e);
        }
        boolean failed = false;
        for (Part part : parts) {
            Report report = part.body().run(plan);
            System.out.print("\n## " + part.name() + "\n\n" + report.markdown());
            report.save(Programs.OUTPUT);
            if (publish) {
                report.publish(Programs.ROOT.resolve("docs/performance.md"));
            }
            failed |= report.hasFailures();
        }
        return failed ? 1 : 0;
    }

    private Plan plan() throws IOException, InterruptedException {
        for (String word : words) {
            require(PARTS.contains(word) || SIZES.containsKey(word), "Unknown part or size '" + word + "'");
        }
        require(rounds == null || rounds >= 1, "--rounds must be at least 1");
        boolean whole =
                systems.isEmpty() && rows.isEmpty() && jfr == null && against == null && !words.contains("smoke");
        require(
                !publish || whole,
                "--publish takes whole parts only: not smoke, --systems, --rows, --against or --jfr");
        Sizes sizes = words.stream()
                .filter(SIZES::containsKey)
                .findFirst()
                .map(SIZES::get)
                .orElse(Sizes.FULL);
        return new Plan(
                rounds == null ? sizes : sizes.withRounds(rounds),
                contenders(),
                rows,
                new Profiling(jfr, commandStats),
                against == null ? null : EarlierBuild.of(against));
    }

    private List<Contender> contenders() {
        Set<Contender> chosen = new TreeSet<>(
                systems.isEmpty()
                        ? Contender.usual()
                        : systems.stream().map(Contender::named).toList());
        if (against != null) {
            Collections.addAll(chosen, Contender.DUETIME, Contender.EARLIER);
        }
        return List.copyOf(chosen);
    }

    /** Returns the named parts, or all, without those that {@code --systems} and {@code --rows} leave empty. */
    private List<Part> parts(Plan plan) {
        for (String row : rows) {
            require(Part.ALL.stream().anyMatch(part -> part.rows().contains(row)), "Unknown row '" + row + "'");
        }
        List<Part> parts = Part.ALL.stream()
                .filter(part -> words.contains(part.name()) || Collections.disjoint(words, PARTS))
                .filter(part -> part.isWantedBy(plan))
                .toList();
        require(!parts.isEmpty(), "These parts have none of these systems and rows");
        require(
                against == null || parts.stream().anyMatch(Part::comparesSystems),
                "--against compares the rows of the parts remote and peers only");
        return parts;
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
