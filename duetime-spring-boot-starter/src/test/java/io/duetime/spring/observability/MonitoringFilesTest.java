package io.duetime.spring.observability;

import static io.duetime.spring.observability.Apps.MAIL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.WorkCalendar;
import io.duetime.testsupport.TestClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the rules, the Grafana dashboard and the manual against a real scrape. */
class MonitoringFilesTest {
    private static final Path MONITORING = Path.of("../monitoring");
    private static String scrape;
    private static List<String> meters;

    @BeforeAll
    static void scrapeAnApplication() {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Apps.at(new TestClock()).withBean(MeterRegistry.class, () -> registry).run(app -> {
            Duetime duetime = app.getBean(Duetime.class);
            TaskType<String> report = TaskType.of("report", String.class);
            duetime.worker()
                    .handle(MAIL, (text, context) -> context.followWith(report, Task.of(text)))
                    .start();
            duetime.batch("night").add(report, Task.of("sales")).submit();
            duetime.queue(MAIL).schedule(Task.of("hello").priority(1));
            duetime.queue(TaskType.of("hooks", String.class).fairGroups().keepHistory(Duration.ofDays(1)))
                    .schedule(Task.of("paid").group("shop"));
            duetime.calendars().put("cn", WorkCalendar.mondayToFriday());
            Apps.runDue(app);
            Apps.sample(app);
            scrape = registry.scrape();
            meters = registry.getMeters().stream()
                    .map(meter -> meter.getId().getName())
                    .distinct()
                    .toList();
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"grafana-dashboard.json", "prometheus-rules.yml", "prometheus-rules-test.yml"})
    void nameOnlyMetricsAndLabelsThatExist(String file) throws IOException {
        String text = Files.readString(MONITORING.resolve(file));
        List<String> groupedBy = all("\\bby \\(([^)]+)\\)", text).stream()
                .flatMap(labels -> Arrays.stream(labels.split(", ", -1)))
                .toList();
        List<String> labels = new ArrayList<>(all("[{,](\\w+)=\"", scrape));
        List<String> names = new ArrayList<>(all("(?m)^(duetime_\\w+)", scrape));
        names.addAll(labels);

        // The tests of duetime-jdbc check the outbox's names.
        labels.add("outbox");
        assertThat(all("\\b(duetime_(?!outbox_)\\w+)", text)).isNotEmpty().isSubsetOf(names);
        assertThat(groupedBy).isSubsetOf(labels);
    }

    @Test
    void theManualListsEveryMeterAndRule() throws IOException {
        String manual =
                Files.readString(Path.of("../docs/operations.md")) + Files.readString(Path.of("../docs/alerts.md"));
        String rules = Files.readString(MONITORING.resolve("prometheus-rules.yml"));

        assertThat(all("\\| `([\\w.]+)` \\| (?:gauge|time gauge|counter|histogram) \\|", manual))
                .containsExactlyInAnyOrderElementsOf(meters);
        assertThat(all("\\| `(Duetime\\w+)` \\|", manual)).isEqualTo(all("alert: (\\w+)", rules));
    }

    @Test
    void theRulesPassTheirTests() throws Exception {
        promtool(
                "test", "rules", MONITORING.resolve("prometheus-rules-test.yml").toString());
    }

    @Test
    void theDashboardsQueriesParse(@TempDir Path folder) throws Exception {
        ObjectMapper json = new ObjectMapper();
        JsonNode dashboard =
                json.readTree(MONITORING.resolve("grafana-dashboard.json").toFile());
        List<Map<String, String>> rules = new ArrayList<>();
        for (String query : dashboard.findValuesAsText("expr")) {
            rules.add(Map.of("record", "query:" + rules.size(), "expr", query.replace("$__rate_interval", "1m")));
        }
        assertThat(rules).hasSizeGreaterThanOrEqualTo(dashboard.get("panels").size());
        File file = folder.resolve("queries.yml").toFile();
        json.writeValue(file, Map.of("groups", List.of(Map.of("name", "dashboard", "rules", rules))));

        promtool("check", "rules", file.toString());
    }

    private static void promtool(String verb, String object, String file) throws Exception {
        Optional<Path> program = Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, "promtool"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(program.isPresent(), "promtool is not on the PATH: it comes with Prometheus");
        Process process = new ProcessBuilder(program.orElseThrow().toString(), verb, object, file)
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(output).isZero();
    }

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
