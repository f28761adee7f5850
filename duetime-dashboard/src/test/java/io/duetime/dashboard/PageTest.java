package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.dashboard.internal.Settings;
import java.net.URLEncoder;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives each test a shop and its dashboard, and all tests one Chromium. A test fails if a script on the page did. */
abstract class PageTest {
    static final String OF_TYPE = "?type=" + URLEncoder.encode(TYPE, UTF_8);
    static final String MARKUP = "<img src=x onerror=\"document.title='run'\"><b id=injected>";

    Browser browser;
    Served served;
    Shop shop;

    /** Runs before each test, so that each is reported as skipped where there is no browser. JUnit closes the browser. */
    @RegisterExtension
    final BeforeEachCallback sharedBrowser = context -> browser = context.getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(Browser.class, type -> new Browser(), Browser.class);

    @BeforeEach
    void serve() {
        served = new Served(new Settings(false, false, Duration.ofSeconds(1)));
        shop = served.shop;
    }

    @AfterEach
    void noScriptFailedAndNothingBrokeThePolicy() {
        if (served != null) {
            browser.reset();
            served.close();
            assertThat(browser.errors()).isEmpty();
        }
    }
}
