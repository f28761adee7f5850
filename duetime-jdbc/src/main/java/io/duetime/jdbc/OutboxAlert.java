package io.duetime.jdbc;

import io.duetime.monitor.AlertCheck;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The alert {@code OUTBOX_STUCK}: rows have waited too long, or are set aside. Needs {@code duetime-monitor}. */
public final class OutboxAlert {
    private OutboxAlert() {}

    /** Returns one check for all these outboxes, to be added to a monitor. */
    public static AlertCheck of(List<Outbox> outboxes, Duration lateAfter) {
        if (lateAfter.isNegative() || lateAfter.isZero()) {
            throw new IllegalArgumentException("lateAfter must be positive, but is " + lateAfter);
        }
        List<Outbox> sorted =
                outboxes.stream().sorted(Comparator.comparing(Outbox::name)).toList();
        String subject = sorted.stream().map(Outbox::name).collect(Collectors.joining(", "));
        return AlertCheck.of(
                "OUTBOX_STUCK",
                subject,
                () -> sorted.stream()
                        .flatMap(outbox -> problemsOf(outbox, lateAfter).stream())
                        .reduce((first, second) -> first + "; " + second));
    }

    private static List<String> problemsOf(Outbox outbox, Duration lateAfter) {
        OutboxStats stats = outbox.admin().stats();
        List<String> problems = new ArrayList<>();
        if (stats.oldestAge().compareTo(lateAfter) > 0) {
            problems.add("rows waiting in " + outbox.name() + ": " + stats.waiting() + ", the oldest for "
                    + stats.oldestAge().toSeconds() + " s"
                    + stats.obstacle().map(reason -> " (" + reason + ")").orElse(""));
        }
        if (stats.setAside() > 0) {
            problems.add("rows set aside in " + outbox.name() + ": " + stats.setAside()
                    + outbox.admin().setAside(0, 1).stream()
                            .map(first -> ", such as " + first)
                            .collect(Collectors.joining()));
        }
        return problems;
    }
}
