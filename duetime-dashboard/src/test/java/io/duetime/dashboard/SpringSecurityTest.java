package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.dashboard.Client.Reply;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;

class SpringSecurityTest {
    @AutoClose
    final Shop shop = new Shop();

    @Test
    void afterTheHandOverTheHostsRulesAndCsrfProtectionDecide() {
        try (Host host = new Host(
                shop,
                List.of(Users.class, ByRole.class),
                "duetime.dashboard.enabled=true",
                "duetime.dashboard.auth=spring-security")) {
            Client anonymous = Client.anonymous(host.origin + "/duetime");
            AccessTest.assertEveryRouteRefuses(host.routes(), anonymous, 401, 403);
            assertThat(as(anonymous, "customer").get("/api/types").status()).isEqualTo(403);

            Reply session = as(anonymous, "operator").get("/api/session");
            Client browser = as(anonymous, "operator").withCookiesOf(session);
            Client page = browser.with("X-Duetime-CSRF", session.at("/csrfToken"));
            assertThat(page.post("/api/types/pause", "type", TYPE).status()).isIn(401, 403);
            assertThat(shop.stats().isPaused()).isFalse();
            page.with(session.at("/hostCsrf/header"), session.at("/hostCsrf/token"))
                    .post("/api/types/pause", "type", TYPE)
                    .ok();
            assertThat(shop.stats().isPaused()).isTrue();
        }
    }

    @Test
    void aHostThatPermitsAllAndHasNoCsrfProtectionOpensNothing() {
        try (Host host = new Host(
                shop,
                List.of(Users.class, Careless.class),
                "duetime.dashboard.enabled=true",
                "duetime.dashboard.auth=spring-security")) {
            Client anonymous = Client.anonymous(host.origin + "/duetime");
            AccessTest.assertEveryRouteRefuses(host.routes(), anonymous, 401);

            Client script = as(anonymous, "operator");
            script.with("Origin", "https://other.example")
                    .post("/api/types/pause", "type", TYPE)
                    .isProblem(403, "X-Duetime-CSRF");
            script.post("/api/types/pause", "type", TYPE).ok();
        }
    }

    private static Client as(Client client, String user) {
        return client.with(
                "Authorization", "Basic " + Base64.getEncoder().encodeToString((user + ":password").getBytes(UTF_8)));
    }

    static class Users {
        @Bean
        UserDetailsService users() {
            return new InMemoryUserDetailsManager(
                    User.withUsername("operator")
                            .password("{noop}password")
                            .roles("OPS")
                            .build(),
                    User.withUsername("customer")
                            .password("{noop}password")
                            .roles("CUSTOMER")
                            .build());
        }
    }

    static class ByRole {
        // sample: dashboard-security
        @Bean
        SecurityFilterChain dashboardSecurity(HttpSecurity http) throws Exception {
            return http.securityMatcher("/duetime/**")
                    .authorizeHttpRequests(requests -> requests.anyRequest().hasRole("OPS"))
                    .httpBasic(Customizer.withDefaults())
                    .build();
        }
        // end sample
    }

    static class Careless {
        @Bean
        SecurityFilterChain careless(HttpSecurity http) throws Exception {
            return http.authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
                    .csrf(csrf -> csrf.disable())
                    .httpBasic(Customizer.withDefaults())
                    .build();
        }
    }
}
