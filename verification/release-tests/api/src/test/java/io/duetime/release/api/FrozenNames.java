package io.duetime.release.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The names of one kind that each release added, one to a line. Today's code may add names, and drop none. */
record FrozenNames(String kind) {
    static final Path FOLDER = Path.of("frozen-0.1.0");
    private static final List<Path> RELEASES = List.of(FOLDER, Path.of("frozen-0.2.0"));

    List<String> lines() throws IOException {
        Set<String> names = new TreeSet<>();
        for (Path release : RELEASES) {
            List<String> own = Files.readAllLines(release.resolve(kind + ".txt"));
            assertThat(own).isNotEmpty();
            names.addAll(own);
        }
        return List.copyOf(names);
    }

    /** Also writes today's names to target/names, from where the next release's list can be copied. */
    void saveAndRequireAllIn(Collection<String> today) throws IOException {
        Files.write(Files.createDirectories(Path.of("target/names")).resolve(kind + ".txt"), new TreeSet<>(today));
        requireAllIn(today);
    }

    void requireAllIn(Collection<String> today) throws IOException {
        assertThat(lines().stream().filter(name -> !today.contains(name)))
                .as("released %s that are gone", kind)
                .isEmpty();
    }
}
