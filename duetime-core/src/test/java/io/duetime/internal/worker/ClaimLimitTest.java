package io.duetime.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class ClaimLimitTest {
    private static final Duration LEASE = Duration.ofMinutes(10);

    private final ClaimLimit limit = new ClaimLimit(LEASE, Duration.ofSeconds(2));
    private final long now = Ticks.now();

    @Test
    void aWorkerWithFewSlotsRecoversFromALostReply() {
        limit.learnFrom(limit.ask(16, true, now), withheld(16), now, now);
        limit.learnFrom(limit.ask(16, true, now), whole(8), now, now);
        assertThat(limit.isRecovering()).isTrue();

        long later = now + LEASE.toNanos();
        limit.learnFrom(limit.ask(16, true, later), whole(8), later, later);

        assertThat(limit.isRecovering()).isFalse();
        assertThat(limit.ask(16, true, later).slots()).isEqualTo(16);
    }

    @Test
    void twoRepliesThatOneCutLostDoNotMakeTheLinkTooSlow() {
        Turns.Ask first = limit.ask(1, true, now);
        Turns.Ask second = limit.ask(10, true, now);

        limit.learnFrom(first, withheld(1), now, now);
        limit.learnFrom(second, withheld(10), now, now);

        assertThat(limit.isLinkTooSlow()).isFalse();
        assertThat(limit.ask(16, true, now).slots()).isEqualTo(1);
    }

    @Test
    void aSingleTaskThatHadItsLongerWaitDoes() {
        limit.learnFrom(limit.ask(1, true, now), withheld(1), now, now);
        limit.learnFrom(limit.ask(1, true, now), withheld(1), now, now);

        assertThat(limit.isLinkTooSlow()).isTrue();
    }

    private static Turns.Answer withheld(int claims) {
        return answer(claims, new byte[0]);
    }

    private static Turns.Answer whole(int claims) {
        return answer(claims, new byte[1]);
    }

    private static Turns.Answer answer(int claims, byte[] body) {
        byte[] none = new byte[0];
        return new Turns.Answer(none, none, Collections.nCopies(claims, new Turns.Claim("id", null, body, none)));
    }
}
