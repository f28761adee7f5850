package io.duetime.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The outcome of one part of the benchmark. Its Markdown is followed by its chart, if it has one. */
public record Report(String part, String markdown, @Nullable String chart, boolean hasFailures) {
    /** Writes the figures and the chart into files named after the part. */
    public void save(Path directory) throws IOException {
        Files.writeString(Files.createDirectories(directory).resolve(part + ".md"), saveChart(directory));
    }

    /** Replaces what stands between this part's markers in a page, and writes the chart beside it. */
    public void publish(Path page) throws IOException {
        String text = Files.readString(page);
        String opening = "<!-- figures: " + part + " -->\n";
        String closing = "<!-- end of figures: " + part + " -->";
        int start = text.indexOf(opening);
        int end = text.indexOf(closing, start);
        if (start < 0 || end < 0) {
            throw new IllegalStateException(page + " lacks the lines " + opening.strip() + " and " + closing);
        }
        String figures = saveChart(Objects.requireNonNull(page.toAbsolutePath().getParent()));
        Files.writeString(page, text.substring(0, start) + opening + "\n" + figures + text.substring(end));
    }

    /** Returns the Markdown with a link to the chart. */
    private String saveChart(Path directory) throws IOException {
        if (chart == null) {
            return markdown;
        }
        Files.writeString(Files.createDirectories(directory.resolve("charts")).resolve(part + ".svg"), chart);
        return markdown + "![The main rows above as bars](charts/" + part + ".svg)\n\n";
    }
}
