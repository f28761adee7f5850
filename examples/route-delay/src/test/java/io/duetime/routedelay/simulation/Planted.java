package io.duetime.routedelay.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.duetime.routedelay.analysis.Cause;
import io.duetime.routedelay.analysis.TripDelay;
import java.util.Set;

/** How near a result must come to what the simulation planted. */
public final class Planted {
    /** A stop starts and ends between fixes, which are 20 s apart. */
    private static final long TWO_FIXES = 40;

    /** Until four of the six trucks in the traffic window have met a jam, it looks like slow running. */
    private static final Set<String> FIRST_INTO_THE_JAM = Set.of("Bridge-07", "Bridge-08", "Bridge-09", "Bridge-10");

    private Planted() {}

    public static void assertFound(TripDelay planted, TripDelay found) {
        assertThat(found.addsUp()).as("%s", found).isTrue();
        assertThat(found.delay()).as("%s", found).isCloseTo(planted.delay(), within(2L));
        if (FIRST_INTO_THE_JAM.contains(planted.id().tripId())) {
            assertThat(found.seconds(Cause.CONGESTION) + found.seconds(Cause.SLOW_RUNNING))
                    .as("%s", found)
                    .isCloseTo(planted.delay(), within(TWO_FIXES));
            return;
        }
        for (Cause cause : Cause.values()) {
            assertThat(found.seconds(cause))
                    .as("%s of %s", cause, found)
                    .isCloseTo(planted.seconds(cause), within(TWO_FIXES));
        }
    }
}
