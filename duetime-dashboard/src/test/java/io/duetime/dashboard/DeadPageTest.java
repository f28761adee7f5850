package io.duetime.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class DeadPageTest extends PageTest {
    @Test
    void signsInFindsADeadTaskFullOfMarkupReplaysItAndSeesItComplete() {
        String id = "../订单/100%?" + MARKUP;
        String payload = "{\"orderId\":9007199254740993,\"note\":\"</pre><script>document.title='run'</script>\"}";
        shop.dead(id, payload, "</pre>" + MARKUP);

        browser.driver.get(served.root);
        browser.type("#token", "not the token" + Keys.ENTER);
        browser.sees("[role=alert]", "That is not the token.");
        browser.signIn(served.root);
        browser.click("nav a[href='#/dead']");
        browser.sees("tbody", id);
        assertThat(browser.findAll("main img, #injected")).isEmpty();

        browser.type("input[type=search]", id + Keys.ENTER);
        browser.sees("h1", "Tasks with this id");
        browser.click("a.id");
        browser.sees(
                "main",
                id,
                "Gave up",
                "\"orderId\": 9007199254740993",
                "</pre><script>document.title='run'</script>",
                "</pre>" + MARKUP,
                "Shop.handle(");
        assertThat(browser.findAll("main img, main script, #injected")).isEmpty();
        assertThat(browser.driver.getTitle()).endsWith("Duetime");

        browser.press("main", "Replay");
        browser.sees(".title", "Waiting");
        shop.runDue();
        browser.sees(".title", "Completed");
        assertThat(shop.handled).containsExactly(payload);

        browser.press("aside", "Sign out");
        browser.sees("h1", "Sign in");
    }

    @Test
    void deletesTheTickedDeadTasksAndReplaysAllOthers() {
        List.of("a", "b", "c", "d").forEach(id -> shop.dead(id, id, "error"));
        browser.signIn(served.root + "/#/dead");

        browser.click("input[aria-label=a]");
        browser.click("input[aria-label=c]");
        browser.click(".toolbar .danger");
        browser.sees("dialog", "Delete 2 dead tasks?");
        browser.press("dialog", "Delete");
        browser.press("main", "Replay all");
        browser.press("dialog", "Replay all");
        browser.sees("main", "No dead tasks");
        shop.runDue();
        assertThat(shop.handled).containsExactlyInAnyOrder("b", "d");
    }
}
