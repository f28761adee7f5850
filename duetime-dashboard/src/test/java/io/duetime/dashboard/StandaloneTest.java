package io.duetime.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.dashboard.internal.standalone.DashboardCommand;
import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.SharedRedis;
import org.junit.jupiter.api.Test;

class StandaloneTest {
    @Test
    void servesANamespaceOnLoopbackBehindATokenThatItPrints() {
        try (Shop shop = new Shop();
                ChildJvm jar = ChildJvm.start(
                        DashboardCommand.class,
                        "--redis",
                        SharedRedis.server().address(),
                        "--namespace",
                        shop.duetime.namespace(),
                        "--port",
                        "0",
                        "--read-only")) {
            String token = jar.awaitLine("Token: ").substring("Token: ".length());
            String address = jar.awaitLine("Dashboard: ").substring("Dashboard: ".length());
            assertThat(address).startsWith("http://127.0.0.1:");

            Client anonymous = Client.anonymous(address.substring(0, address.length() - 1));
            assertThat(anonymous.get("/api/types").status()).isEqualTo(401);
            assertThat(anonymous.bearer(token).get("/api/types").each("name")).containsExactly(Shop.TYPE);
            anonymous.bearer(token).post("/api/types/pause", "type", Shop.TYPE).isProblem(403, "read-only");
        }
    }

    @Test
    void saysPlainlyThatRedisIsAway() {
        String address;
        try (RedisServer stopped = RedisServer.start()) {
            address = stopped.address();
        }
        try (ChildJvm jar = ChildJvm.start(DashboardCommand.class, "--redis", address)) {
            assertThat(jar.awaitLine("Unable to connect to Redis")).doesNotContain("Exception");
            assertThat(jar.awaitExit()).isEqualTo(1);
        }
    }

    @Test
    void refusesAShortToken() {
        try (ChildJvm jar = ChildJvm.start(
                DashboardCommand.class, "--redis", SharedRedis.server().address(), "--token", "secret")) {
            jar.awaitLine("--token must have at least 16 characters");
            assertThat(jar.awaitExit()).isEqualTo(2);
        }
    }
}
