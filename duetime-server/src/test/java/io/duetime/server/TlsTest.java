package io.duetime.server;

import static io.duetime.server.Setup.remind;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.duetime.server.Setup.Local;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static final String PASSWORD = "password";

    @AutoClose
    final Setup setup = new Setup();

    @Test
    void aReceiverGetsATaskOnlyOnceItsCertificateIsTrusted(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("receiver.p12");
        try (Hooks secure = receiverWithNewCertificate(store)) {
            setup.variables.put("HOOKS", "https://127.0.0.1:" + secure.port());
            Local doubting = setup.live(remind(""));
            String id = doubting.schedule();
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(doubting.shop()
                                    .get("/api/tasks/find", "type", "remind", "id", id)
                                    .at("/error"))
                            .contains("SSLHandshakeException"));
            doubting.server().close();
            assertThat(secure.calls("/remind")).isEmpty();

            setup.process(
                    remind(""),
                    "-Djavax.net.ssl.trustStore=" + store,
                    "-Djavax.net.ssl.trustStorePassword=" + PASSWORD);

            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !secure.calls("/remind").isEmpty());
            assertThat(secure.calls("/remind").get(0).isSignedBy(Setup.SECRET)).isTrue();
        }
    }

    private static Hooks receiverWithNewCertificate(Path store) throws Exception {
        try (Programs programs = new Programs(Map.of())) {
            programs.run(
                    Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-dname",
                    "CN=receiver",
                    "-ext",
                    "san=ip:127.0.0.1",
                    "-keystore",
                    store.toString(),
                    "-storepass",
                    PASSWORD);
        }
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return new Hooks(server);
    }
}
