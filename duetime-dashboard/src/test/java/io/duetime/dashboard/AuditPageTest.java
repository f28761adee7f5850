package io.duetime.dashboard;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AuditPageTest extends PageTest {
    @Test
    void aSearchSaysHowOldItIsAndFindsLaterEntriesAfterRefresh() {
        record("alice");
        browser.signIn(served.root + "/#/audit?text=order-42");
        browser.sees("main", "alice", "does not refresh by itself");

        record("bob");
        browser.press("main", "Refresh");

        browser.sees("tbody", "alice", "bob");
    }

    private void record(String person) {
        shop.duetime
                .admin()
                .auditLog()
                .addAsync(person, "tasks/cancel", Map.of("outcome", "cancelled"), List.of("order-42"))
                .join();
    }
}
