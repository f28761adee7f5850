package io.duetime.routedelay.tasks;

import io.duetime.routedelay.fleet.TripId;
import org.jspecify.annotations.Nullable;

/**
 * A look at a trip as it was at a time of the replay. The time travels with the task, so a run that is late or
 * repeated sees the same fixes.
 *
 * @param trafficLoss the traffic source's answer, once there is one. A trip that cannot be analysed gets none
 */
public record TripCheck(TripId trip, long time, @Nullable Long trafficLoss) {}
