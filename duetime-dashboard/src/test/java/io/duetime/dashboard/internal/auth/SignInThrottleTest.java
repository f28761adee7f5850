package io.duetime.dashboard.internal.auth;

import static io.duetime.dashboard.internal.auth.SignInThrottle.FREE_FAILURES;
import static io.duetime.dashboard.internal.auth.SignInThrottle.LONGEST_WAIT;
import static io.duetime.dashboard.internal.auth.SignInThrottle.PACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.dashboard.internal.http.Problem;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SignInThrottleTest {
    private final AtomicLong now = new AtomicLong(-5);
    private final SignInThrottle throttle = new SignInThrottle(now::get);

    @AfterEach
    void clearInterrupt() {
        Thread.interrupted();
    }

    /** With the thread interrupted, an attempt that would wait is refused at once, and still uses up its turn. */
    private boolean passesAtOnce(String address, String digest, boolean isRight) {
        Thread.currentThread().interrupt();
        try {
            throttle.awaitTurn(address, digest, isRight);
            return true;
        } catch (Problem refused) {
            return false;
        } finally {
            Thread.interrupted();
        }
    }

    private void spendTheFreeFailures(String address) {
        for (int i = 0; i < FREE_FAILURES; i++) {
            assertThat(passesAtOnce(address, "wrong " + i, false)).isTrue();
        }
    }

    @Test
    void afterTheFreeFailuresOneMoreIsAnsweredPerPace() {
        spendTheFreeFailures("a");
        now.addAndGet(PACE.toNanos());

        assertThat(passesAtOnce("a", "eleventh", false)).isTrue();
        assertThat(passesAtOnce("a", "twelfth", false)).isFalse();
        assertThat(passesAtOnce("b", "first", false)).isTrue();
    }

    @Test
    void theRightTokenWaitsLikeAWrongOneTheFirstTimeAndThenNever() {
        spendTheFreeFailures("a");
        long start = System.nanoTime();
        throttle.awaitTurn("a", "right", true);

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(PACE.minusMillis(1));
        assertThat(passesAtOnce("a", "right", true)).isTrue();
        assertThat(passesAtOnce("a", "wrong", false)).isFalse();
    }

    @Test
    void attemptsPastTheLongestWaitAreRefusedAndDoNotProlongIt() {
        spendTheFreeFailures("a");
        for (int i = 0; i < 100; i++) {
            assertThat(passesAtOnce("a", "more " + i, false)).isFalse();
        }
        assertThatThrownBy(() -> throttle.awaitTurn("a", "right", true)).hasMessageContaining("too many wrong tokens");

        now.addAndGet(LONGEST_WAIT.plus(PACE).toNanos());
        assertThat(passesAtOnce("a", "right", true)).isTrue();
    }

    @Test
    void failuresFromManyAddressesDoNotPushOutATrustedOne() {
        throttle.trust("a");
        for (int i = 0; i < 20_000; i++) {
            throttle.awaitTurn("address " + i, "wrong", false);
        }
        spendTheFreeFailures("a");
        assertThat(passesAtOnce("a", "right", true)).isTrue();
    }

    @Test
    void theSameWrongTokenCountsOnce() {
        for (int i = 0; i < 100; i++) {
            assertThat(passesAtOnce("a", "old token", false)).isTrue();
        }
        assertThat(passesAtOnce("a", "right", true)).isTrue();
    }
}
