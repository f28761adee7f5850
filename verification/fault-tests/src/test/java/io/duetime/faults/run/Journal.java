package io.duetime.faults.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.duetime.RunOutcome;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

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
    static void warmUp() throws IOException {
        Event.RunKey run = new Event.RunKey("", "", 0);
        FlowEvent.TaskKey task = new FlowEvent.TaskKey(FlowType.MEMBER, "");
        for (Event event : List.of(
                new Event.Start(run, 0, 0, 0, 0),
                new Event.Settle(run, RunOutcome.COMPLETED, 0),
                new FlowEvent.Begin("", task, Piece.plain("", ""), 0))) {
            JSON.readValue(JSON.writeValueAsBytes(event), Event.class);
        }
    }

    void add(Event event) {
        try {
            file.write((JSON.writeValueAsString(event) + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    static List<Event> readAll(Path directory) throws IOException {
        List<Event> events = new ArrayList<>();
        try (var files = Files.newDirectoryStream(directory, "*" + SUFFIX)) {
            for (Path file : files) {
                String[] lines = Files.readString(file).split("\n", -1);
                // What follows the last line break is nothing, or a line that SIGKILL cut short.
                for (int i = 0; i < lines.length - 1; i++) {
                    events.add(JSON.readValue(lines[i], Event.class));
                }
            }
        }
        return events;
    }
}
