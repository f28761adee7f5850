package io.duetime.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.internal.store.records.Feature;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A script cannot gain a key, nor a type a feature, that the latest format's fixture and the storage page lack. */
class StoredKeysTest {
    private static final Path ROOT = Path.of("../..");
    private static final Path SCRIPTS = ROOT.resolve("duetime-core/src/main/resources/io/duetime/internal/lua");
    private static final List<Path> FIXTURE = List.of(
            ROOT.resolve("duetime-core/src/test/resources/io/duetime/format/format-2.txt"),
            ROOT.resolve("duetime-jdbc/src/test/resources/io/duetime/jdbc/format/format-2-outbox.txt"));

    @Test
    void theFixtureHasEveryKeyThatAScriptNames() throws IOException {
        assertThat(find("}:(\\w+) ", FIXTURE)).containsExactlyInAnyOrderElementsOf(keysOfScripts());
    }

    @Test
    void aNameThatIsUsedInSeveralPlacesIsThereInEach() throws IOException {
        assertThat(find(":(?:%2B)?(\\w+):\\{\\w+}:meta ", FIXTURE)).contains("0", "batches", "audit");
        assertThat(find(":(?:%2B)?(\\w+):\\{\\w+}:names ", FIXTURE)).contains("0", "calendars");
        assertThat(find(":(?:%2B)?(\\w+):\\{\\w+}:types ", FIXTURE)).contains("registry", "calendars");
    }

    @Test
    void theFixtureHasEveryFeature() throws IOException {
        String marks = URLDecoder.decode(String.join("", find(":meta marks (\\S+)", FIXTURE)), UTF_8);
        assertThat(Feature.values()).allMatch(feature -> marks.indexOf(feature.mark()) >= 0);
    }

    @Test
    void theStoragePageHasARowForEachKey() throws IOException {
        assertThat(find("(?m)(?:^\\| |`, )`(\\w+)(?=`)", List.of(ROOT.resolve("docs/storage.md"))))
                .containsAll(keysOfScripts());
    }

    private static Set<String> keysOfScripts() throws IOException {
        try (Stream<Path> files = Files.walk(SCRIPTS)) {
            return find("KEYS\\.(\\w+)", files.filter(Files::isRegularFile).toList());
        }
    }

    /** Returns the first group of each match. */
    private static Set<String> find(String pattern, List<Path> files) throws IOException {
        Set<String> found = new TreeSet<>();
        for (Path file : files) {
            found.addAll(Pattern.compile(pattern)
                    .matcher(Files.readString(file))
                    .results()
                    .map(match -> match.group(1))
                    .collect(Collectors.toSet()));
        }
        assertThat(found).as("matches of %s", pattern).isNotEmpty();
        return found;
    }
}
