package io.duetime.server.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.MessageHeaders;

/** Reads the header Retry-After: seconds, or a date. */
final class RetryAfter {
    private static final double MILLIS_PER_SECOND = 1000;

    private RetryAfter() {}

    /** Returns nothing if the header is missing or unreadable. A date in the past gives zero. */
    static Optional<Duration> of(MessageHeaders reply) {
        Header header = reply.getFirstHeader(HttpHeaders.RETRY_AFTER);
        if (header == null) {
            return Optional.empty();
        }
        String value = header.getValue().strip();
        if (value.matches("\\d+(\\.\\d+)?")) {
            // The cast saturates, so a number of any length gives a long wait and no overflow.
            return Optional.of(Duration.ofMillis((long) (Double.parseDouble(value) * MILLIS_PER_SECOND)));
        }
        // A date is by the receiver's clock, so it is compared with the reply's own date where there is one.
        Instant now = Objects.requireNonNullElseGet(DateUtils.parseStandardDate(reply, HttpHeaders.DATE), Instant::now);
        return Optional.ofNullable(DateUtils.parseStandardDate(value))
                .map(date -> date.isAfter(now) ? Duration.between(now, date) : Duration.ZERO);
    }
}
