package io.duetime.routedelay.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.routedelay.analysis.Ledger;
import io.duetime.routedelay.analysis.Thresholds;
import io.duetime.routedelay.input.FleetReader;
import io.duetime.routedelay.simulation.SimulatedFleet;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalystTest {
    @Test
    void showsTripsUnderWayWithTheirDelaySoFar(@TempDir Path folder) throws IOException {
        new SimulatedFleet(1).write(folder);
        Analyst analyst = new Analyst(FleetReader.read(folder, SimulatedFleet.ZONE), Thresholds.DEFAULTS);

        // Trucks leave every 5 minutes from 06:00:45 and take 40. The seventh is the first to lose 450 s in the jam.
        assertThat(underWay(analyst, "05:00")).isEmpty();
        assertThat(underWay(analyst, "06:35"))
                .hasSize(7)
                .hasEntrySatisfying("Bridge-07", delay -> assertThat(delay).isLessThan(5));
        assertThat(underWay(analyst, "07:05"))
                .doesNotContainKey("Bridge-02")
                .hasEntrySatisfying("Bridge-07", delay -> assertThat(delay).isBetween(445L, 455L));
        assertThat(underWay(analyst, "10:00")).isEmpty();
    }

    private static Map<String, Long> underWay(Analyst analyst, String time) {
        List<Ledger> ledgers = analyst.underWay(
                "Bridge", Instant.parse("2025-03-04T" + time + ":00Z").getEpochSecond());
        return ledgers.stream()
                .map(ledger -> ledger.divide(0))
                .collect(Collectors.toMap(trip -> trip.id().tripId(), trip -> trip.delay()));
    }
}
