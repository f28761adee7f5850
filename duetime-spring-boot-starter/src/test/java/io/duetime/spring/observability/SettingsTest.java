package io.duetime.spring.observability;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.spring.internal.monitoring.AlertProperties;
import io.duetime.spring.internal.monitoring.MonitorProperties;
import io.duetime.testsupport.TestClock;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.NestedExceptionUtils;

class SettingsTest {
    private static final Pattern ROW = Pattern.compile(
            "(?m)^\\| `(duetime\\.(?:monitor|alerts)\\.[\\w.-]+?)(?:\\.<\\w+>)?` \\| (?:`(\\w+)` )?\\|");

    @Test
    void theManualHasTheRealDefaults() throws Exception {
        Map<String, String> documented = ROW.matcher(Files.readString(Path.of("../docs/operations.md"))
                        + Files.readString(Path.of("../docs/alerts.md")))
                .results()
                .collect(Collectors.toMap(row -> row.group(1), row -> normal(row.group(2))));
        Binder empty = new Binder(new MapConfigurationPropertySource());
        Map<String, String> real = new HashMap<>();
        collect("duetime.monitor", empty.bindOrCreate("duetime.monitor", MonitorProperties.class), real);
        collect("duetime.alerts", empty.bindOrCreate("duetime.alerts", AlertProperties.class), real);

        assertThat(documented).isEqualTo(real);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "duetime.monitor.interval=10",
                "duetime.monitor.health-timeout=-1s",
                "duetime.alerts.late-after=0s",
                "duetime.alerts.late-after-by-type.mail=5",
                "duetime.alerts.cool-down=9999d",
                "duetime.alerts.webhook.timeout=0",
                "duetime.alerts.webhook.url=localhost/secret",
                "duetime.alerts.webhook.format=http://localhost/secret",
                "duetime.alerts.webhook.headers.Host=secret"
            })
    void aBadValueStopsTheStartByName(String setting) {
        Apps.at(new TestClock())
                .withPropertyValues("duetime.alerts.webhook.url=http://127.0.0.1/never-called")
                .withPropertyValues(setting)
                .run(app -> assertThat(NestedExceptionUtils.getMostSpecificCause(app.getStartupFailure()))
                        .hasMessageStartingWith(setting.substring(0, setting.indexOf('=')))
                        .hasMessageNotContaining("secret"));
    }

    @Test
    void aMisspeltNameStopsTheStart() {
        Apps.at(new TestClock())
                .withPropertyValues("duetime.alerts.webhook-uri=http://127.0.0.1/never-called")
                .run(app -> assertThat(app).getFailure().hasStackTraceContaining("duetime.alerts.webhook-uri"));
    }

    private static String normal(String value) {
        if (value == null) {
            return "";
        }
        return Character.isDigit(value.charAt(0))
                ? DurationStyle.SIMPLE.parse(value).toString()
                : value;
    }

    private static void collect(String name, Object value, Map<String, String> defaults) throws Exception {
        if (!value.getClass().isRecord()) {
            defaults.put(name, value.equals(Map.of()) ? "" : value.toString());
            return;
        }
        for (RecordComponent part : value.getClass().getRecordComponents()) {
            collect(
                    name + "." + DataObjectPropertyName.toDashedForm(part.getName()),
                    part.getAccessor().invoke(value),
                    defaults);
        }
    }
}
