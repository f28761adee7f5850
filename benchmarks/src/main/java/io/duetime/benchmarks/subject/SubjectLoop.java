package io.duetime.benchmarks.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/** Answers each line of JSON on standard input with one on standard output, and exits when the input ends. */
public final class SubjectLoop {
    private final Subject.Factory factory;
    private final Map<String, Step> steps = new HashMap<>(new Workloads().steps());
    private @Nullable Subject subject;

    private SubjectLoop(Subject.Factory factory, Map<String, Step> extraSteps) {
        this.factory = factory;
        steps.putAll(extraSteps);
    }

    public static void serve(Subject.Factory factory, Map<String, Step> extraSteps) throws IOException {
        PrintStream replies = System.out;
        System.setOut(System.err);
        SubjectLoop loop = new SubjectLoop(factory, extraSteps);
        ObjectMapper json = new ObjectMapper();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            replies.println(json.writeValueAsString(loop.answer(json.readTree(line))));
        }
        System.exit(0);
    }

    private Map<String, Object> answer(JsonNode request) {
        try {
            return request.has("recording") ? runRecorded(request) : run(request);
        } catch (Exception e) {
            e.printStackTrace();
            return Map.of("error", e.toString());
        }
    }

    private Map<String, Object> runRecorded(JsonNode request) throws Exception {
        try (Recording recording = new Recording(Configuration.getConfiguration("profile"))) {
            recording.setDestination(Path.of(request.path("recording").asText()));
            recording.start();
            Map<String, Object> reply = run(request);
            recording.stop();
            return reply;
        }
    }

    private Map<String, Object> run(JsonNode request) throws Exception {
        String step = request.path("step").asText();
        if (step.equals("open")) {
            subject = factory.open(new Setup(
                    request.path("address").asText(),
                    request.path("workers").asInt(),
                    request.path("slots").asInt(Setup.USUAL_SLOTS),
                    request.path("partitions").asInt()));
            return Map.of();
        }
        Subject open = Objects.requireNonNull(subject, "not open");
        if (step.equals("close")) {
            subject = null;
            open.close();
            return Map.of();
        }
        return Objects.requireNonNull(steps.get(step), "unknown step").run(open, request);
    }
}
