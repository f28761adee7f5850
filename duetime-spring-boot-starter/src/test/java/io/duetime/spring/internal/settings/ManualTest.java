package io.duetime.spring.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.PayloadCodec;
import io.duetime.TaskType;
import io.duetime.Worker;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.mock.env.MockEnvironment;

/** Holds docs/spring.md against the properties and their real defaults. */
class ManualTest {
    private static final String DEFAULTS = "duetime.defaults.";
    private static final Path MANUAL = Path.of("../docs/spring.md");

    /** The IDE metadata's entries for this package's properties, by name. */
    private final Map<String, JsonNode> metadata = new TreeMap<>();

    @BeforeEach
    void readMetadata() throws IOException {
        Path file = Path.of("target/classes/META-INF/spring-configuration-metadata.json");
        for (JsonNode property : new ObjectMapper().readTree(file.toFile()).get("properties")) {
            if (!property.path("sourceType").asText().contains(".monitoring.")) {
                metadata.put(property.get("name").asText(), property);
            }
        }
    }

    @Test
    void theIdeDescribesEachProperty() {
        assertThat(metadata)
                .containsKey("duetime.types")
                .allSatisfy((name, property) -> assertThat(
                                property.path("description").asText())
                        .as(name)
                        .endsWith("."));
    }

    @Test
    void theTableOfNodeSettingsIsRight() throws IOException {
        Map<String, String> real = new TreeMap<>();
        metadata.forEach(
                (name, property) -> real.put(name, property.path("defaultValue").asText()));
        real.keySet().removeIf(name -> name.startsWith(DEFAULTS) || name.matches("duetime\\.(types|calendars)"));

        assertThat(table("| Property | Default |")).isEqualTo(real);
    }

    @Test
    void theTableOfTypeSettingsIsComplete() throws IOException {
        assertThat(table("| Setting | Default |").keySet())
                .map(setting -> DEFAULTS + setting)
                .containsExactlyInAnyOrderElementsOf(metadata.keySet().stream()
                        .filter(name -> name.startsWith(DEFAULTS))
                        .toList());
    }

    @Test
    void theTableOfTypeSettingsHasTheCoresDefaults() throws IOException {
        Map<String, String> table = table("| Setting | Default |");
        HandlerOptions options = HandlerOptions.defaults();
        Function<String, Duration> duration = setting -> DurationStyle.detectAndParse(table.get(setting));

        assertThat(table)
                .containsEntry("concurrency", "" + options.concurrency())
                .containsEntry("bulk-bytes", (options.bulkBytes() >> 20) + "MB")
                .containsEntry("bulk-linger", options.bulkLinger().toSeconds() + "s")
                .containsEntry("max-lost-workers", "" + options.maxLostWorkers())
                .containsEntry("retry.max-attempts", "" + options.retry().maxAttempts());
        assertThat(Stream.of(
                                "timeout",
                                "stuck-grace",
                                "lease",
                                "retry.first-delay",
                                "retry.max-delay",
                                "limits.rate-period")
                        .map(duration))
                .containsExactly(
                        options.timeout(),
                        options.stuckGrace(),
                        options.lease(),
                        TypeOverrides.FIRST_RETRY_DELAY,
                        TypeOverrides.MAX_RETRY_DELAY,
                        TypeOverrides.RATE_PERIOD);
        // Within the jitter of a quarter.
        Duration first = duration.apply("retry.first-delay");
        Duration last = duration.apply("retry.max-delay");
        assertThat(options.retry().delayAfter(1)).isBetween(first, first.plus(first.dividedBy(4)));
        assertThat(options.retry().delayAfter(100)).isBetween(last.minus(last.dividedBy(4)), last);
    }

    @Test
    void eachOptionOfTheCoreHasAProperty() {
        Set<String> inCodeOnly = Set.of(
                "codec",
                "interceptor",
                "listener",
                "type-customizer",
                "test-clock",
                "handle",
                "handle-bulk",
                "declare",
                "declare-calendar",
                "on-dead",
                "build",
                "start",
                "of",
                "of-reflected",
                "defaults");
        List<String> options = Stream.of(
                        Duetime.Builder.class, Worker.Builder.class, TaskType.class, HandlerOptions.class)
                .flatMap(type -> Stream.of(type.getMethods()).filter(method -> method.getReturnType() == type))
                .map(Method::getName)
                .map(DataObjectPropertyName::toDashedForm)
                .filter(name -> !inCodeOnly.contains(name))
                .toList();

        assertThat(options)
                .contains("lease", "namespace")
                .allSatisfy(option -> assertThat(metadata.keySet())
                        .as(option)
                        .anyMatch(name -> (name + ".").contains("." + option + ".")));
    }

    @Test
    void theExampleOfTypeSettingsBinds() throws IOException {
        String yaml = Pattern.compile("```yaml\n(duetime:\n  defaults:.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(MANUAL))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        MockEnvironment environment = new MockEnvironment();
        new YamlPropertySourceLoader()
                .load("manual", new ByteArrayResource(yaml.getBytes(UTF_8)))
                .forEach(environment.getPropertySources()::addLast);
        TypeSettings settings = new TypeSettings(
                new TypePropertySources(environment),
                Binder.get(environment).bindOrCreate("duetime.defaults", TypeProperties.class),
                PayloadCodec.json());

        assertThat(settings.options("sms.send", settings.defaultOptions())
                        .limits()
                        .rate())
                .hasValue(100);
    }

    /** Returns the first two columns of the table under this header. A default in words, not in code, counts as none. */
    private static Map<String, String> table(String header) throws IOException {
        return Files.readAllLines(MANUAL).stream()
                .dropWhile(line -> !line.startsWith(header))
                .skip(2)
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> line.split("\\|", -1))
                .collect(Collectors.toMap(cells -> code(cells[1]), cells -> code(cells[2])));
    }

    private static String code(String cell) {
        return cell.strip().startsWith("`") ? cell.strip().replace("`", "") : "";
    }
}
