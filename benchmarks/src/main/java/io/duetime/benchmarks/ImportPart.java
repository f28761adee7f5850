package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How the time to import from RDelayedQueue grows with the number of messages, in a small heap. */
final class ImportPart {
    private static final String MAIN_CLASS = "io.duetime.benchmarks.migration.ImportGrowth";
    private static final int HEAP_MEGABYTES = 256;
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private ImportPart() {}

    static Report run(Sizes sizes) throws IOException, InterruptedException {
        String setting = Setting.describe(List.of(Contender.DUETIME), 1);
        List<String> command = new ArrayList<>(Programs.java(".", MAIN_CLASS, HEAP_MEGABYTES));
        command.addAll(List.of(String.valueOf(sizes.backlog() / 100), String.valueOf(sizes.backlog() / 10)));
        Path output = Files.createDirectories(Programs.OUTPUT).resolve("import.log");
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String failure = "";
        if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            process.destroy();
            failure = "- Failed: timed out after " + LIMIT.toMinutes() + " minutes\n\n";
        } else if (process.exitValue() != 0) {
            failure = "- Failed: ended with status " + process.exitValue() + "\n\n";
        }
        return new Report(
                "import", setting + Files.readString(output).strip() + "\n\n" + failure, null, !failure.isEmpty());
    }
}
