package io.duetime.spring.observability;

import io.duetime.TypeStats;
import io.duetime.spring.observability.DuetimeAlert.Kind;
import io.duetime.spring.observability.DuetimeAlert.Status;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies the rules to each sample, and announces the changes that this instance was first to store. */
final class AlertWatch implements SampleListener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DuetimeAlert.class);

    private final String namespace;
    private final AlertRules rules;
    private final AlertLedger ledger;
    private final List<Outbox> outboxes;

    AlertWatch(String namespace, AlertRules rules, AlertLedger ledger, List<Outbox> outboxes) {
        this.namespace = namespace;
        this.rules = rules;
        this.ledger = ledger;
        this.outboxes = outboxes;
    }

    @Override
    public void onSample(Sample latest) {
        if (latest.types().isEmpty()) {
            return;
        }
        Map<String, String> states = ledger.readAll();
        for (TypeSample sample : latest.types()) {
            for (Kind kind : Kind.values()) {
                String field = AlertLedger.field(kind, sample.stats().type());
                String seen = states.getOrDefault(field, "");
                rules.apply(kind, sample, AlertState.parse(seen)).ifPresent(change -> {
                    if (ledger.swap(field, seen, change.state())) {
                        announce(kind, sample.stats(), change);
                    }
                });
            }
        }
    }

    private void announce(Kind kind, TypeStats stats, AlertRules.Change change) {
        Status status = change.state().firing() ? Status.FIRING : Status.RESOLVED;
        DuetimeAlert alert = new DuetimeAlert(kind, status, namespace, stats.type(), change.message(), stats.readAt());
        (status == Status.FIRING ? LOG.atWarn() : LOG.atInfo()).log("{}", alert);
        outboxes.forEach(outbox -> outbox.add(alert));
    }

    @Override
    public void close() {
        outboxes.forEach(Outbox::close);
    }
}
