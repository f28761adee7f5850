package io.duetime.spring.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.PayloadCodec;
import io.duetime.RetryPolicy;
import io.duetime.TaskType;
import io.duetime.spring.internal.setup.SetupException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.mock.env.MockEnvironment;

class TypeSettingsTest {
    private final MockEnvironment environment = new MockEnvironment();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "close-order",
                "order.close",
                "CLOSE_ORDER",
                "closeOrder",
                "关单",
                "订单.关闭",
                "a.timeout",
                "mail:send",
                "7"
            })
    void takesANameAsItIsWritten(String name) {
        environment.setProperty("duetime.types." + name + ".concurrency", "3");
        environment.setProperty("duetime.types[" + name + "].max-lost-workers", "4");

        assertThat(options(name).concurrency()).isEqualTo(3);
        assertThat(options(name).maxLostWorkers()).isEqualTo(4);
        assertThat(options("order").concurrency())
                .isEqualTo(HandlerOptions.defaults().concurrency());
    }

    @Test
    void keepsNamesApartThatDifferOnlyInCaseOrScript() {
        List<String> names = List.of("mail", "Mail", "关单", "发货", "a-b", "ab", "a.b");
        names.forEach(name ->
                environment.setProperty("duetime.types." + name + ".concurrency", "" + (names.indexOf(name) + 1)));

        assertThat(names).extracting(name -> options(name).concurrency()).containsExactly(1, 2, 3, 4, 5, 6, 7);
    }

    @Test
    void readsEverySettingFromYaml() throws IOException {
        yaml("""
                slots: 3
                duetime:
                  types:
                    nothing-yet:
                    order.关单:
                      codec: text
                      partitions: 4
                      keepCompleted: 1h
                      keep_dead: 2d
                      max-dead: 50
                      keep-history: 7d
                      max-history-events: 20
                      max-history-bytes: 2MB
                      concurrency: ${slots}
                      timeout: 5s
                      stuck-grace: 6s
                      lease: PT7S
                      max-lost-workers: 2
                      enabled: false
                      retry.delays: [1s, 1m]
                      limits: {rate: 100, rate-period: 1m, concurrency: 5}
                """);

        TaskType<String> type =
                settings().customize(TaskType.of("order.关单", String.class).partitions(2));
        assertThat(type.codec()).contains(PayloadCodec.text());
        assertThat(type.partitions()).hasValue(4);
        assertThat(type.keepCompleted()).contains(Duration.ofHours(1));
        assertThat(type.keepDead()).contains(Duration.ofDays(2));
        assertThat(type.maxDead()).hasValue(50);
        assertThat(type.keepHistory()).contains(Duration.ofDays(7));
        assertThat(type.maxHistoryEvents()).hasValue(20);
        assertThat(type.maxHistoryBytes()).hasValue(2 << 20);
        HandlerOptions options = options(type.name());
        assertThat(options.concurrency()).isEqualTo(3);
        assertThat(List.of(options.timeout(), options.stuckGrace(), options.lease()))
                .extracting(Duration::toSeconds)
                .containsExactly(5L, 6L, 7L);
        assertThat(options.maxLostWorkers()).isEqualTo(2);
        assertThat(options.retry().maxAttempts()).isEqualTo(3);
        assertThat(options.retry().delayAfter(2)).isEqualTo(Duration.ofMinutes(1));
        assertThat(options.limits())
                .isEqualTo(Limits.none().rate(100, Duration.ofMinutes(1)).concurrency(5));
        assertThat(settings().isEnabled(type.name())).isFalse();
    }

    @Test
    void variablesGoOverFiles() throws IOException {
        environment
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource(
                        "systemEnvironment",
                        Map.of(
                                "DUETIME_TYPES_CLOSEORDER_CONCURRENCY", "8",
                                "DUETIME_TYPES_CLOSE_ORDER_MAX_LOST_WORKERS", "9",
                                "DUETIME_TYPES_CLOSEORDER_LIMITS_CONCURRENCY", "2",
                                "DUETIME_TYPES_CLOSEORDER_RETRY_DELAYS_0", "5s")));
        yaml("duetime.types.close-order: {concurrency: 3, timeout: 5s, retry.delays: [1s, 2s, 3s]}");

        HandlerOptions options = options("close-order");
        assertThat(options.concurrency()).isEqualTo(8);
        assertThat(options.maxLostWorkers()).isEqualTo(9);
        assertThat(options.limits().concurrency()).hasValue(2);
        assertThat(options.timeout()).isEqualTo(Duration.ofSeconds(5));
        assertThat(options.retry().maxAttempts()).isEqualTo(2);
        assertThat(settings().namesWithoutHandler(List.of("close-order"))).isEmpty();
    }

    @Test
    void defaultsFillOnlyWhatIsLeftOpen() throws IOException {
        yaml("""
                duetime:
                  defaults: {keep-completed: 1h, keep-dead: 1d, max-dead: 5, enabled: false, retry: {first-delay: 1m}}
                  types.a: {max-dead: 7, enabled: true, retry.max-attempts: 3}
                """);

        TaskType<String> type =
                settings().customize(TaskType.of("a", String.class).keepDead(Duration.ofDays(9)));
        assertThat(type.keepCompleted()).contains(Duration.ofHours(1));
        assertThat(type.keepDead()).contains(Duration.ofDays(9));
        assertThat(type.maxDead()).hasValue(7);
        assertThat(type.partitions()).isEmpty();
        assertThat(options("a").retry().maxAttempts()).isEqualTo(3);
        assertThat(options("a").retry().delayAfter(1)).isBetween(Duration.ofSeconds(60), Duration.ofSeconds(75));
        assertThat(List.of(settings().isEnabled("a"), settings().isEnabled("b")))
                .containsExactly(true, false);
    }

    @Test
    void keepsTheRetryPolicyFromCodeUnlessOneIsSet() {
        environment.setProperty("duetime.types.a.concurrency", "2");
        HandlerOptions once = HandlerOptions.defaults().retry(RetryPolicy.none());

        assertThat(settings().options("a", once).retry()).isSameAs(once.retry());
    }

    @ParameterizedTest
    @CsvSource({
        "concurrency, 0",
        "concurrency, many",
        "concurency, 3",
        "partitions, 257",
        "keep-completed, -1s",
        "keep-dead, 0s",
        "max-dead, 0",
        "keep-history, -1s",
        "max-history-events, 3",
        "max-history-bytes, 1KB",
        "timeout, soon",
        "stuck-grace, 0s",
        "lease, 10ms",
        "max-lost-workers, 0",
        "codec, xml",
        "enabled, perhaps",
        "retry.max-attempts, 0",
        "retry.first-delay, 0s",
        "retry.max-delay, 1ms",
        "retry.delays, -1s",
        "retry.attempts, 3",
        "limits.rate, 0",
        "limits.rate, -5",
        "limits.rate-period, 0s",
        "limits.concurrency, 0"
    })
    void refusesABadSettingByName(String setting, String value) {
        String key = "duetime.types.order.关单." + setting;
        environment.setProperty(key, value);

        assertThatThrownBy(this::settings).isInstanceOf(SetupException.class).hasMessageStartingWith(key + " is ");
    }

    @ParameterizedTest
    @CsvSource({
        "concurrency, a whole number",
        "enabled, true or false",
        "lease, a duration",
        "retry.delays, a duration",
        "codec, 'one of [json, text, bytes]'"
    })
    void saysWhatKindOfValueItExpects(String setting, String expected) {
        environment.setProperty("duetime.types.a." + setting, "many");

        assertThatThrownBy(this::settings).hasMessageContaining("\"many\" is not " + expected);
    }

    @Test
    void refusesSettingsThatDoNotFitTogether() throws IOException {
        yaml("duetime.types: {a.codec: text, b.limits.rate-period: 1m}");
        assertThatThrownBy(() -> settings().customize(TaskType.of("a", Long.class)))
                .hasMessageContainingAll("duetime.types.a.codec", "String", "java.lang.Long");
        assertThatThrownBy(() -> options("b"))
                .hasMessageContainingAll("duetime.types.b.limits.rate-period", "needs limits.rate");

        yaml("duetime.types.c.retry: {delays: 1s, max-attempts: 3}");
        assertThatThrownBy(this::settings).hasMessageContaining("duetime.types.c.retry.delays cannot be combined");
    }

    private void yaml(String text) throws IOException {
        new YamlPropertySourceLoader()
                .load(text, new ByteArrayResource(text.getBytes(UTF_8)))
                .forEach(environment.getPropertySources()::addLast);
    }

    private HandlerOptions options(String type) {
        TypeSettings settings = settings();
        return settings.options(type, settings.defaultOptions());
    }

    private TypeSettings settings() {
        TypeProperties defaults = Binder.get(environment).bindOrCreate("duetime.defaults", TypeProperties.class);
        return new TypeSettings(new TypePropertySources(environment), defaults, PayloadCodec.json());
    }
}
