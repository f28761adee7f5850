package io.duetime.routedelay.tasks;

import io.duetime.routedelay.analysis.TripDelay;
import io.duetime.routedelay.fleet.TripId;
import java.util.List;

/** The results of a service day's trips, as they were when its batch had ended. */
public record DailyReport(List<TripDelay> analysed, List<TripId> unanalysable) {}
