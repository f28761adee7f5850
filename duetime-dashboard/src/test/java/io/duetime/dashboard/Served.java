package io.duetime.dashboard;

import io.duetime.dashboard.internal.Dashboard;
import io.duetime.dashboard.internal.Settings;
import io.duetime.dashboard.internal.auth.Guard;
import io.duetime.dashboard.internal.auth.TokenGuard;
import io.duetime.dashboard.internal.standalone.DashboardServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;

/** A shop and its dashboard on a loopback port. */
final class Served implements AutoCloseable {
    private static final Duration RARELY = Duration.ofHours(1);
    static final Settings OPEN = new Settings(false, false, RARELY);
    static final Settings READ_ONLY = new Settings(true, false, RARELY);
    static final Settings HIDDEN = new Settings(false, true, RARELY);

    final Shop shop;
    final Dashboard dashboard;
    final String root;
    final Client anonymous;
    final Client api;
    private final DashboardServer server;

    Served(Settings settings) {
        this(new Shop(), settings);
    }

    Served(Shop shop, Settings settings) {
        this(shop, settings, new TokenGuard("token", Client.TOKEN, shop.clock));
    }

    Served(Shop shop, Settings settings, Guard guard) {
        this.shop = shop;
        dashboard = new Dashboard(shop.duetime, guard, settings);
        try {
            server = new DashboardServer(dashboard, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        root = "http://127.0.0.1:" + server.port();
        anonymous = Client.anonymous(root);
        api = anonymous.bearer(Client.TOKEN);
    }

    @Override
    public void close() {
        server.close();
        dashboard.close();
        shop.close();
    }
}
