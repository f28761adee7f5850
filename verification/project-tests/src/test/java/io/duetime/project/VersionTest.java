package io.duetime.project;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.internal.store.ThisProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The POMs, the manual and what workers report name one version. */
class VersionTest {
    /** A jar's name, Gradle's notation, or Maven's. */
    private static final Pattern MENTION =
            Pattern.compile("duetime-[a-z-]+(?:[-:]|</artifactId>\\s*<version>)(\\d+\\.\\d+\\.\\d+)");

    @Test
    void eachMentionOfAnArtifactHasTheVersionThatWorkersReport() throws IOException {
        List<Path> files = new ArrayList<>(ManualTest.pages());
        files.addAll(ManualTest.filesEndingIn("pom.xml"));
        List<Path> mentioning = new ArrayList<>();
        for (Path file : files) {
            MENTION.matcher(Files.readString(file)).results().forEach(mention -> {
                assertThat(mention.group(1))
                        .as("%s in %s", mention.group(), file)
                        .isEqualTo(ThisProcess.VERSION);
                mentioning.add(file);
            });
        }
        assertThat(mentioning)
                .contains(
                        Path.of("../../pom.xml"),
                        Path.of("../../examples/quickstart/pom.xml"),
                        Path.of("../../README.md"));
    }
}
