package io.duetime.faults.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** One process's events in a file, one line of JSON each. Unbuffered, so that SIGKILL loses none. */
final class Journal implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SUFFIX = ".jsonl";

    // Not a channel, which the interrupt of one handler would close for all.
    private final OutputStream file;

    Journal(Path directory, String process) throws IOException {
        file = new FileOutputStream(directory.resolve(process + SUFFIX).toFile(), true);
    }

    /** Loads the classes that reading and writing JSON needs. In a busy worker's first runs, that can take a lease. */
    static void warmUp(Event example) throws IOException {
        JSON.readValue(JSON.writeValueAsBytes(example), example.getClass());
    }

    void add(Event event) {
        addAll(List.of(event));
    }

    void addAll(List<? extends Event> events) {
        try {
            StringBuilder lines = new StringBuilder();
            for (Event event : events) {
                lines.append(JSON.writeValueAsString(event)).append('\n');
            }
            file.write(lines.toString().getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    static List<Event> readAll(Path directory) throws IOException {
        return read(directory, line -> true);
    }

    /** Parses only the lines of this kind, which is much quicker than reading all. */
    static <T extends Event> List<T> readAll(Path directory, Class<T> kind) throws IOException {
        String start = "{\"" + kind.getSimpleName() + "\":";
        return Journals.only(kind, read(directory, line -> line.startsWith(start)));
    }

    private static List<Event> read(Path directory, Predicate<String> isWanted) throws IOException {
        List<Event> events = new ArrayList<>();
        try (var files = Files.newDirectoryStream(directory, "*" + SUFFIX)) {
            for (Path file : files) {
                String[] lines = Files.readString(file).split("\n", -1);
                // What follows the last line break is nothing, or a line that SIGKILL cut short.
                events.addAll(Arrays.stream(lines, 0, lines.length - 1)
                        .parallel()
                        .filter(isWanted)
                        .map(Journal::parse)
                        .toList());
            }
        }
        return events;
    }

    private static Event parse(String line) {
        try {
            return JSON.readValue(line, Event.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
