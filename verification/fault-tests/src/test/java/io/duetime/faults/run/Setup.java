package io.duetime.faults.run;

import io.duetime.testsupport.Faketime;
import io.duetime.testsupport.ServerClock;
import io.duetime.testsupport.Topology;
import java.util.List;
import java.util.stream.Stream;

/** A topology, with the setting under which it promises to lose nothing. */
enum Setup {
    SINGLE(0, "one server, appendfsync always"),
    SENTINEL(1, "Sentinel, one replica confirms, no persistence"),
    CLUSTER(1, "Cluster, one replica confirms, no persistence");

    private final int confirmingReplicas;
    private final String description;

    Setup(int confirmingReplicas, String description) {
        this.confirmingReplicas = confirmingReplicas;
        this.description = description;
    }

    Topology start(ServerClock clock) {
        return switch (this) {
            // A short log keeps restarts quick.
            case SINGLE ->
                Topology.single(
                        clock, "--appendonly", "yes", "--appendfsync", "always", "--auto-aof-rewrite-min-size", "16mb");
            case SENTINEL -> Topology.sentinel(clock);
            case CLUSTER -> Topology.cluster(clock);
        };
    }

    List<FaultKind> faults() {
        return Stream.of(FaultKind.values())
                .filter(kind -> switch (kind) {
                    case KILL_SERVER -> this == SINGLE;
                    case KILL_MASTER -> this != SINGLE;
                    case MOVE_SLOT -> this == CLUSTER;
                    case KILL_DATABASE -> false;
                    case CLOCK_STEP -> Faketime.isInstalled();
                    default -> true;
                })
                .toList();
    }

    int confirmingReplicas() {
        return confirmingReplicas;
    }

    /** The description, as the heading of a column. */
    String heading() {
        return Character.toUpperCase(description.charAt(0)) + description.substring(1);
    }

    String description() {
        return description;
    }
}
