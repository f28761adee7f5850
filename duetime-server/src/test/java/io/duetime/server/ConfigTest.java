package io.duetime.server;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.GroupOrder;
import io.duetime.Limits;
import io.duetime.server.internal.config.ConfigException;
import io.duetime.server.internal.config.ServerConfig;
import io.duetime.server.internal.config.TypeConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
    private static final Map<String, String> VARIABLES =
            Map.of("SECRET", Setup.SECRET + "\n", "TOKEN", "hush-0123456789abcdef", "EMPTY", "");

    @TempDir
    Path folder;

    private ServerConfig read(String yaml) throws IOException {
        return ServerConfig.read(Files.writeString(folder.resolve("server.yaml"), yaml), VARIABLES);
    }

    @Test
    void aTypeTakesTheStartersSettingsOverTheDefaults() throws IOException {
        TypeConfig type = read("""
                defaults: {concurrency: 5, timeout: 7s, keep-dead: 3d, retry: {first-delay: 10s}}
                types:
                  订单.close:
                    url: https://my_shop:8443/订单?a=b
                    secret: ${SECRET}
                    concurrency: 9
                    partitions: 4
                    ordered-groups: true
                    pause-group-on-death: true
                    retry: {max-attempts: 3}
                    limits: {rate: 20, rate-period: 1m}
                    group-limits: {rate: 2}
                """).types().get(0);

        assertThat(type.name()).isEqualTo("订单.close");
        assertThat(type.receiver().url()).hasToString("https://my_shop:8443/%E8%AE%A2%E5%8D%95?a=b");
        assertThat(type.type().partitions()).hasValue(4);
        assertThat(type.type().keepDead()).hasValue(ofDays(3));
        assertThat(type.type().groups()).hasValue(GroupOrder.ORDERED);
        assertThat(type.type().pausesGroupOnDeath()).isTrue();
        assertThat(type.options().concurrency()).isEqualTo(9);
        assertThat(type.options().timeout()).isEqualTo(ofSeconds(7));
        assertThat(type.options().retry().maxAttempts()).isEqualTo(3);
        assertThat(type.options().retry().delayAfter(1)).isBetween(ofSeconds(10), ofSeconds(13));
        assertThat(type.options().limits()).isEqualTo(Limits.none().rate(20, ofMinutes(1)));
        assertThat(type.options().groupLimits()).isEqualTo(Limits.none().rate(2, ofSeconds(1)));
    }

    @Test
    void aFileMayBeWrittenAsPeopleWriteThem() throws IOException {
        ServerConfig config = read("\uFEFF" + """
                ---
                Port: ${PORT:-9}
                clients:
                  shop:
                    token: 00123456789012345678
                    types: no, 007
                types:
                  no: &usual
                    keepDead: PT48H
                    retry.delays: [1s, 1m]
                    keep_completed: 0
                  007:
                    <<: *usual
                    keepDead: 1d
                  bare:
                """.replace("\n", "\r\n"));

        assertThat(config.port()).isEqualTo(9);
        assertThat(config.bind()).isEqualTo("127.0.0.1");
        assertThat(config.clients().get(0).tokens()).containsExactly("00123456789012345678");
        assertThat(config.clients().get(0).types()).containsExactlyInAnyOrder("no", "007");
        assertThat(config.types())
                .extracting(type -> type.type().keepDead().orElse(null))
                .containsExactly(ofDays(2), ofDays(1), null);
        assertThat(config.types().get(1).options().retry().delayAfter(2)).isEqualTo(ofMinutes(1));
    }

    /** Every secret in these files holds the word hush. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            prot: 80                                                | prot is not a known setting. Known here are redis,
            port: eighty                                            | port must be a whole number
            port: 70000                                             | port must be from 1 to 65535
            port:                                                   | port has no value
            bind: "${EMPTY}"                                        | bind must be an address
            bind: 0.0.0.0:80                                        | bind must be an address
            {port: 1, Port: 2}                                      | port is given twice
            namespace: " "                                          | namespace is invalid
            shutdown-grace: 30                                      | shutdown-grace must be a duration with its unit
            redis: http://:hush@localhost                           | redis must have the form
            redisson-config: missing.yaml                           | redisson-config cannot be read
            - a                                                     | the file must hold keys
            ``                                                      | the file must hold keys
            dashboard: {token: "hush-0123456789abcdef}              | line 1, column
            dashboard: {token: ${TOKEN}}                            | line 1, column
            dashboard: {token:hush-0123456789abcdef}                | line 1 has a key without a value
            dashboard: {token: hush}                                | dashboard.token must have at least 16
            dashboard: hush-0123456789abcdef                        | dashboard must hold keys
            dashboard: {token: "${UNSET}"}                          | dashboard.token needs the environment variable UNSET
            dashboard: {token: "${hush-0123456789abcdef"}           | dashboard.token has a variable that is not of the form
            alerts: {late-after: 1ms}                               | alerts.late-after must be between
            alerts: {webhook: {url: "ftp://hush"}}                  | alerts.webhook.url must be
            alerts: {webhook: {secrt: hush}}                        | alerts.webhook.secrt is not a known setting
            defaults: {fair-groups: true}                           | defaults cannot set groups
            defaults: {concurrency: 0}                              | defaults.concurrency is invalid
            clients: {a/b: {}}                                      | clients.a/b must have no slash
            types: [a]                                              | types must hold keys
            types: {a: {}, a: {}}                                   | types.a is given twice
            types: &all {a: *all}                                   | types.a.a.a
            types: {a: {concurency: 1}}                             | types.a.concurency is not a known setting
            types: {a: {concurrency: 0}}                            | types.a.concurrency is invalid
            types: {a: {timeout: soon}}                             | types.a.timeout must be a duration
            types: {a: {timeout: 30}}                               | types.a.timeout must be a duration with its unit
            types: {a: {retry: 3}}                                  | types.a.retry must hold keys
            types: {a: {retry: {attempts: 3}}}                      | types.a.retry.attempts is not a known setting
            types: {a: {retry: {delays: [1s, 5]}}}                  | types.a.retry.delays[1] must be a duration with its unit
            types: {a: {retry: {delays: "1s, 5"}}}                  | types.a.retry.delays must be a duration with its unit
            types: {a: {retry: {delays: [1s], max-attempts: 3}}}    | types.a.retry.delays cannot be combined
            types: {a: {bulk-size: 5}}                              | types.a.bulk-* has no use here
            types: {a: {codec: json}}                               | types.a.codec has no use here
            types: {a: {group-limits: {rate: 1}}}                   | types.a.group-limits needs fair-groups
            types: {a: {pause-group-on-death: true}}                | types.a.pause-group-on-death needs ordered-groups
            types: {a: {url: "http://a/hush"}}                      | types.a.secret is missing
            types: {a: {secret: "${SECRET}"}}                       | types.a.url is missing
            types: {a: {url: "http://a", secret: whsec_hush}}       | types.a.secret must be whsec_
            types: {a: {url: "http://a", secret: "hush!"}}          | types.a.secret must be whsec_
            types: {a: {url: "${EMPTY}", secret: "${SECRET}"}}      | types.a.url must have the form
            types: {a: {url: "file:///hush", secret: "${SECRET}"}}  | types.a.url must have the form
            types: {a: {url: "http://u:hush@a", secret: "${SECRET}"}} | types.a.url must have the form
            types: {a: {dead-url: "http://a/hu sh", secret: "${SECRET}"}} | types.a.dead-url is no URL
            types: {a: {url: "http://a", secret: "${SECRET}", headers: {Webhook-Id: hush}}} | types.a.headers.Webhook-Id is set by the server
            types: {a: {url: "http://a", secret: "${SECRET}", headers: {X: "hush\\nY: 1"}}} | types.a.headers.X must have
            clients: {a: {types: [b]}}                              | clients.a.token is missing
            clients: {a: {token: "${TOKEN}"}}                       | clients.a.types must name at least one
            clients: {a: {token: "${TOKEN}", types: [b]}}           | clients.a.types names b, which is not under types
            {types: {b: {}}, dashboard: {token: "${TOKEN}"}, clients: {a: {token: "${TOKEN}", types: [b]}}} | clients.a.token must differ from dashboard.token
            """)
    void aWrongFileIsRefusedWithThePathAndWithoutItsSecrets(String yaml, String message) {
        assertThatThrownBy(() -> read(yaml))
                .isInstanceOf(ConfigException.class)
                .hasMessageStartingWith(message)
                .hasMessageNotContaining("hush")
                .hasNoCause();
    }
}
