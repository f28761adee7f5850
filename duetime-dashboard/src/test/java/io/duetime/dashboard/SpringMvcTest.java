package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.dashboard.Client.Reply;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.web.servlet.HandlerMapping;

class SpringMvcTest {
    @AutoClose
    static final Shop SHOP = new Shop();

    @AutoClose
    static final Host HOST = new Host(
            SHOP,
            List.of(),
            Host.WITHOUT_SECURITY,
            "server.servlet.context-path=/shop/v2",
            "spring.mvc.servlet.path=/mvc",
            "duetime.dashboard.path=ops/tasks/",
            "duetime.dashboard.enabled=true",
            "duetime.dashboard.token=" + Client.TOKEN);

    final Client anonymous = Client.anonymous(HOST.origin + "/shop/v2/mvc/ops/tasks");
    final Client api = anonymous.bearer(Client.TOKEN);
    final WebApplicationContextRunner runner = new WebApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(DuetimeDashboardAutoConfiguration.class))
            .withInitializer(context -> context.getBeanFactory().registerSingleton("duetime", SHOP.duetime));

    @Test
    void everyRouteRefusesACallerWithoutCredentials() {
        AccessTest.assertEveryRouteRefuses(HOST.routes(), anonymous, 401);
    }

    @Test
    void servesThePageBelowAnyPath() {
        assertThat(anonymous.get("").header("Location")).isEqualTo("tasks/");
        Client browser = anonymous.withCookiesOf(anonymous.form("/", "token", Client.TOKEN));
        assertThat(browser.get("/").body()).contains("assets/app.js");
        assertThat(browser.get("/assets/views/task.js").status()).isEqualTo(200);
    }

    @Test
    void idsMayHoldAnyCharacter() {
        TaskApiTest.assertAnyIdWorks(api);
    }

    @Test
    void theHostAndTheDashboardEachKeepTheirJson() {
        Client host = Client.anonymous(HOST.origin + "/shop/v2/mvc");
        Reply reply = host.get("/ops/tasks-of-the-host");
        assertThat(reply.body()).isEqualTo("{\"host_name\":\"shop\"}");
        assertThat(reply.header("Content-Security-Policy")).isEmpty();
        assertThat(api.get("/api/session").at("/readOnly")).isEqualTo("false");
        api.get("/api/tasks", "type", TYPE, "limit", "many").isProblem(400, "limit must be");
    }

    @Test
    void isOffUnlessEnabled() {
        runner.withPropertyValues("duetime.dashboard.token=" + Client.TOKEN)
                .run(context -> assertThat(context).doesNotHaveBean(HandlerMapping.class));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            read-only=true                                   | nothing protects it
            token=                                           | nothing protects it
            token=secret                                     | duetime.dashboard.token must have at least 16 characters
            token=${A_VARIABLE_THAT_IS_NOT_SET}              | placeholder that was not resolved
            auth=spring-security                             | Spring Security does not filter
            auth=spring-security token=0123456789abcdef      | remove one of them
            auth=none                                        | none
            token=0123456789abcdef path=/                    | duetime.dashboard.path must be
            token=0123456789abcdef path=/a/*                 | duetime.dashboard.path must be
            token=0123456789abcdef sample-interval=0         | sample-interval must be
            token=0123456789abcdef hide-payload=true         | hide-payload] were left unbound
            """)
    void doesNotStartUnprotectedOrMisconfigured(String settings, String cause) {
        runner.withPropertyValues(Stream.of(("enabled=true " + settings).split(" ", -1))
                        .map(setting -> "duetime.dashboard." + setting)
                        .toArray(String[]::new))
                .run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining(cause));
    }
}
