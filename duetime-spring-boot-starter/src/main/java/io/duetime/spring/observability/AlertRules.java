package io.duetime.spring.observability;

import io.duetime.TypeStats;
import io.duetime.spring.observability.DuetimeAlert.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Decides from a sample and the remembered state whether an alert fires or is resolved. */
final class AlertRules {
    record Change(AlertState state, String message) {}

    private enum Verdict {
        WRONG,
        FINE,
        UNDECIDED
    }

    private record Finding(Verdict verdict, String message) {
        static Finding of(boolean wrong, String problem, String allClear) {
            return wrong ? new Finding(Verdict.WRONG, problem) : new Finding(Verdict.FINE, allClear);
        }
    }

    private static final Finding UNDECIDED = new Finding(Verdict.UNDECIDED, "");
    private static final Finding PAUSED = new Finding(Verdict.FINE, "the type is paused");

    private final AlertProperties settings;
    private final Map<String, Instant> strandedSince = new HashMap<>();

    AlertRules(AlertProperties settings) {
        this.settings = settings;
    }

    Optional<Change> apply(Kind kind, TypeSample sample, AlertState state) {
        Instant now = sample.stats().readAt();
        if (now.isBefore(state.changedAt())) {
            return Optional.empty();
        }
        boolean cooledDown = !now.isBefore(state.firedAt().plus(settings.coolDown()));
        Finding finding = switch (kind) {
            case LATE_BACKLOG -> lateBacklog(sample);
            case NO_WORKER -> noWorker(sample);
            case DEAD_TASKS -> deadTasks(sample.stats(), state, cooledDown);
            case STUCK_HANDLER ->
                Finding.of(sample.stuck() > 0, "stuck handlers: " + sample.stuck(), "no handler is stuck");
            case OVERDUE_SCHEDULE -> overdueSchedule(sample);
        };
        if (finding.verdict() == Verdict.WRONG && cooledDown) {
            long died = sample.stats().total(TypeStats.Total.DIED);
            return Optional.of(new Change(new AlertState(true, now, now, died), finding.message()));
        }
        if (finding.verdict() == Verdict.FINE && state.firing()) {
            return Optional.of(
                    new Change(new AlertState(false, state.firedAt(), now, state.died()), finding.message()));
        }
        return Optional.empty();
    }

    private Finding lateBacklog(TypeSample sample) {
        if (sample.stats().isPaused()) {
            return PAUSED;
        }
        boolean late = isLate(sample, sample.oldestDueAge());
        // The loss of the last worker has its own alert, and does not resolve this one.
        return late && sample.workers().isEmpty()
                ? UNDECIDED
                : Finding.of(late, backlog(sample), "tasks start in time");
    }

    private Finding noWorker(TypeSample sample) {
        Optional<Duration> stranded = strandedFor(sample);
        if (sample.stats().isPaused()) {
            return PAUSED;
        }
        if (stranded.isPresent() && !isLate(sample, sample.oldestDueAge())) {
            // Not fine meanwhile, or an instance that has just started would resolve another's alert.
            return isLate(sample, stranded.get())
                    ? new Finding(
                            Verdict.WRONG,
                            "no live worker; tasks that lost theirs in mid-run: "
                                    + sample.stats().running())
                    : UNDECIDED;
        }
        return Finding.of(
                sample.workers().isEmpty() && isLate(sample, sample.oldestDueAge()),
                "no live worker; " + backlog(sample),
                sample.workers().isEmpty()
                        ? "no task is late"
                        : "live workers: " + sample.workers().size());
    }

    /** The tasks of a killed worker count as running until another recovers them. The counts do not say since when. */
    private Optional<Duration> strandedFor(TypeSample sample) {
        TypeStats stats = sample.stats();
        if (stats.running() == 0 || !sample.workers().isEmpty()) {
            strandedSince.remove(stats.type());
            return Optional.empty();
        }
        Instant since = strandedSince.computeIfAbsent(stats.type(), type -> stats.readAt());
        return Optional.of(Duration.between(since, stats.readAt()));
    }

    private Finding overdueSchedule(TypeSample sample) {
        if (sample.stats().isPaused()) {
            return PAUSED;
        }
        Duration behind = sample.overdueScheduleAge();
        return Finding.of(
                isLate(sample, behind), "a schedule is " + behind.toSeconds() + " s overdue", "schedules fire in time");
    }

    private static Finding deadTasks(TypeStats stats, AlertState state, boolean cooledDown) {
        long total = stats.total(TypeStats.Total.DIED);
        // A total that has shrunk was lost with its partition, and counts from zero again.
        long fresh = total < state.died() ? total : total - state.died();
        if (stats.dead() == 0) {
            return new Finding(Verdict.FINE, "no task is dead");
        }
        if (fresh > 0) {
            return new Finding(Verdict.WRONG, "died since the last alert: " + fresh + "; dead now: " + stats.dead());
        }
        return cooledDown ? new Finding(Verdict.FINE, "no more tasks have died; dead now: " + stats.dead()) : UNDECIDED;
    }

    private boolean isLate(TypeSample sample, Duration age) {
        return age.compareTo(settings.lateAfter(sample.stats().type())) > 0;
    }

    private static String backlog(TypeSample sample) {
        return "due tasks: " + sample.stats().due() + ", the oldest for "
                + sample.oldestDueAge().toSeconds() + " s";
    }
}
