package io.duetime.dashboard;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.CsrfTokenRequestHandler;
import org.springframework.security.web.csrf.XorCsrfTokenRequestAttributeHandler;

class HostedPageTest extends PageTest {
    @Test
    void worksThroughTheCsrfProtectionOfAHostWithAContextPath() {
        try (Host host = new Host(
                shop,
                List.of(SinglePageCsrf.class),
                "server.servlet.context-path=/shop",
                "duetime.dashboard.enabled=true",
                "duetime.dashboard.token=" + Client.TOKEN)) {
            browser.signIn(host.origin + "/shop/duetime");
            browser.press("tbody", "Pause");
            browser.press("dialog", "Pause");
            browser.sees("tbody", "Paused");
        }
    }

    /** The hardest set-up: the header must hold the cookie's plain token, and only a parameter the masked one. */
    static class SinglePageCsrf implements CsrfTokenRequestHandler {
        private final CsrfTokenRequestHandler masked = new XorCsrfTokenRequestAttributeHandler();

        @Bean
        SecurityFilterChain security(HttpSecurity http) throws Exception {
            return http.csrf(csrf -> csrf.csrfTokenRepository(CookieCsrfTokenRepository.withHttpOnlyFalse())
                            .csrfTokenRequestHandler(this))
                    .build();
        }

        @Override
        public void handle(HttpServletRequest request, HttpServletResponse response, Supplier<CsrfToken> token) {
            masked.handle(request, response, token);
        }

        @Override
        public String resolveCsrfTokenValue(HttpServletRequest request, CsrfToken token) {
            String header = request.getHeader(token.getHeaderName());
            return header == null ? masked.resolveCsrfTokenValue(request, token) : header;
        }
    }
}
