package io.duetime.dashboard.internal.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.DeadReason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorKindTest {
    private static ErrorKind kind(String error) {
        return ErrorKind.of(DeadReason.FAILED, error, "alice");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            no order ORD-42                                 | no order #
            no user 3f2b8c1e-aaaa-4bbb-8ccc-d4e5f6a7b8c9    | no user #
            connect to 10.0.0.7:6379 took 1,500.5ms         | connect to # took #
            expired at 2030-01-01T08:00:00.123+08:00        | expired at #
            订单123不存在                                    | 订单#不存在
            no mailbox bob@example.com                      | no mailbox #
            alice has no alice-account for $x               | # has no alice-account for $x
            com.aws.s3.S3Exception: status 503              | com.aws.s3.S3Exception: status #
            """)
    void idsAndNumbersDoNotCount(String error, String pattern) {
        assertThat(kind(error).pattern()).isEqualTo(pattern);
    }

    @Test
    void theReasonAndTheCauseCount() {
        assertThat(kind("a.Failure: x\nCaused by: timeout").id())
                .isNotEqualTo(kind("a.Failure: x\nCaused by: refused").id());
        assertThat(ErrorKind.of(DeadReason.GAVE_UP, "x", "alice").id())
                .isNotEqualTo(kind("x").id());
    }

    @Test
    void longMessagesThatWereCutAtDifferentWordsAreOneKind() {
        String rest = " is not in any of the tables".repeat(30);
        assertThat(kind(("7" + rest).substring(0, 500))).isEqualTo(kind(("70000" + rest).substring(0, 500)));
    }
}
