package io.duetime.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's Java comes from code that compiles, and its links lead somewhere. */
class ManualTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern SAMPLE = Pattern.compile("(?ms)// sample: (\\S+)\\n(.*?)\\n *// end sample");
    private static final Pattern JAVA_BLOCK =
            Pattern.compile("(?ms)(?:<!-- sample: (\\S+) -->\\n)?^```java\\n(.*?)\\n```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
    private static final Set<String> NOT_OURS = Set.of("target", "node_modules", "out", ".tools", ".git");

    private static final Map<String, String> SAMPLES = filesEndingIn(".java").stream()
            .flatMap(file -> SAMPLE.matcher(read(file)).results())
            .collect(Collectors.toMap(
                    sample -> sample.group(1),
                    sample -> sample.group(2).stripIndent().strip()));

    static List<Path> pages() {
        return filesEndingIn(".md");
    }

    @Test
    void theManualIsFound() {
        assertThat(pages()).contains(ROOT.resolve("README.md"), ROOT.resolve("docs/tasks.md"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void eachJavaBlockIsASample(Path page) {
        JAVA_BLOCK.matcher(read(page)).results().forEach(block -> {
            assertThat(SAMPLES)
                    .as("the sample named before %s in %s", block.group(2), page)
                    .containsKey(block.group(1));
            assertThat(block.group(2)).as(page.toString()).isEqualTo(SAMPLES.get(block.group(1)));
        });
    }

    @ParameterizedTest
    @MethodSource("pages")
    void eachLinkHasItsTarget(Path page) {
        LINK.matcher(read(page)).results().forEach(link -> {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).as("a link in %s", page).exists();
            if (link.group(2) != null) {
                assertThat(anchorsOf(target)).as("a link in %s", page).contains(link.group(2));
            }
        });
    }

    private static List<String> anchorsOf(Path page) {
        return HEADING.matcher(read(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N} -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    static List<Path> filesEndingIn(String suffix) {
        List<Path> files = new ArrayList<>();
        try {
            Files.walkFileTree(ROOT, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                    return NOT_OURS.contains(folder.getFileName().toString())
                            ? FileVisitResult.SKIP_SUBTREE
                            : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (file.toString().endsWith(suffix)) {
                        files.add(file);
                    }
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files;
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
