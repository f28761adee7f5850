package io.duetime.routedelay.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.routedelay.analysis.Cause;
import io.duetime.routedelay.analysis.FleetTraffic;
import io.duetime.routedelay.analysis.Ledger;
import io.duetime.routedelay.analysis.Thresholds;
import io.duetime.routedelay.analysis.TripDelay;
import io.duetime.routedelay.fleet.Fleet;
import io.duetime.routedelay.fleet.Trip;
import io.duetime.routedelay.input.FleetReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlantedCausesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void findsEachPlantedCauseAndNoOther(long seed) throws IOException {
        SimulatedFleet simulated = new SimulatedFleet(seed);
        simulated.write(folder);
        Fleet fleet = FleetReader.read(folder, SimulatedFleet.ZONE);
        FleetTraffic traffic = new FleetTraffic(fleet.trips(), Thresholds.DEFAULTS);

        assertThat(simulated.planted().stream().flatMap(trip -> trip.causes().keySet().stream()))
                .contains(Cause.values());
        for (TripDelay planted : simulated.planted()) {
            Ledger ledger = new Ledger(fleet.trip(planted.id()), Thresholds.DEFAULTS);
            Planted.assertFound(
                    planted,
                    ledger.divide(traffic.lookUp(List.of(ledger.drive())).get(0)));
        }
    }

    @Test
    void trafficAtATimeDoesNotDependOnLaterFixes() throws IOException {
        new SimulatedFleet(1).write(folder);
        Fleet fleet = FleetReader.read(folder, SimulatedFleet.ZONE);
        long midJam = Instant.parse("2025-03-04T07:30:00Z").getEpochSecond();
        List<Trip> known = fleet.trips().stream().map(trip -> trip.asOf(midJam)).toList();
        var drives = known.stream()
                .map(trip -> new Ledger(trip, Thresholds.DEFAULTS).drive())
                .toList();

        assertThat(new FleetTraffic(fleet.trips(), Thresholds.DEFAULTS).lookUp(drives))
                .isEqualTo(new FleetTraffic(known, Thresholds.DEFAULTS).lookUp(drives))
                .anyMatch(loss -> loss > 400);
    }
}
