package io.duetime.release.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.testsupport.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every property, route, flag and metric of each release is still there. */
class FrozenNamesTest {
    @Test
    void properties() throws Exception {
        new FrozenNames("properties").saveAndRequireAllIn(SpringProperties.today());
    }

    @Test
    void routes() throws Exception {
        new FrozenNames("routes").saveAndRequireAllIn(DashboardRoutes.today());
    }

    @Test
    void flags() throws Exception {
        new FrozenNames("flags").saveAndRequireAllIn(CommandLines.flagsToday());
    }

    @Test
    void metrics() throws Exception {
        new FrozenNames("metrics").saveAndRequireAllIn(Metrics.today());
    }

    /** The server refuses a key that it does not know. */
    @Test
    void theServersKeys() throws Exception {
        String file = Path.of("frozen-0.2.0/server.yaml").toAbsolutePath().toString();
        try (ChildJvm check = CommandLines.start(CommandLines.SERVER, "--config", file, "--check")) {
            assertThat(check.awaitExit()).as("it printed %s", check.lines()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"properties", "routes", "flags", "metrics"})
    void aNewNamePassesAndALostOneFails(String kind) throws IOException {
        FrozenNames frozen = new FrozenNames(kind);
        List<String> today = new ArrayList<>(frozen.lines());
        today.add("something new");
        frozen.requireAllIn(today);

        String lost = today.remove(0);

        assertThatThrownBy(() -> frozen.requireAllIn(today)).hasMessageContaining(lost);
    }
}
