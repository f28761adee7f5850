package io.duetime.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Checks the open page with axe-core's default rules: WCAG 2 A and AA, and its best practices. */
final class Axe {
    private static final String SCRIPT = script();

    private Axe() {}

    private static String script() {
        try (InputStream in = Axe.class.getResourceAsStream("/axe.min.js")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns a line per element that breaks a rule, or one of these rules if any is named. */
    static List<String> violations(Browser browser, String... rules) {
        if (browser.driver.executeScript("return window.axe == null").equals(true)) {
            browser.driver.executeScript(SCRIPT);
        }
        List<?> lines = (List<?>) browser.driver.executeAsyncScript("""
                const [rules, done] = arguments;
                axe.run({ preload: false, resultTypes: ['violations'], ...(rules.length && { runOnly: rules }) }).then(
                  ({ violations }) => done(violations.flatMap(({ id, nodes }) =>
                    nodes.map((node) => `${id}: ${node.target} ${node.any[0]?.message ?? ''}`))),
                  (error) => done([String(error)]));
                """, List.of(rules));
        return lines.stream().map(String::valueOf).toList();
    }
}
