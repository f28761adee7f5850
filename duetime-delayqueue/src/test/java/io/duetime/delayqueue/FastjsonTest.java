package io.duetime.delayqueue;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.delayqueue.internal.Messages;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

@SuppressWarnings("JavaUtilDate")
class FastjsonTest {
    static final List<String> CLOCKS = List.of(
            "09:30", "09:30:15", "09:30:00.1", "09:30:00.12", "09:30:00.012", "09:30:00.12345", "09:30:00.123456789");

    public static final class Order {
        public long id;
        public Long smallest;
        public String note;
        public String absent;
        public BigDecimal price;
        public BigInteger serial;
        public TimeUnit unit;
        public Date created;
        public Timestamp stored;
        public Instant seen;
        public LocalDate day;
        public LocalTime time;
        public LocalDateTime local;
        public OffsetDateTime offset;
        public ZonedDateTime zoned;
        public Duration grace;
        public UUID key;
        public Map<Long, List<String>> lines;
        private int pId;
        private boolean paid;

        public int getPId() {
            return pId;
        }

        public void setPId(int pId) {
            this.pId = pId;
        }

        public boolean isPaid() {
            return paid;
        }

        public void setPaid(boolean paid) {
            this.paid = paid;
        }
    }

    static Order order(String clock) {
        Order order = new Order();
        order.id = 9_007_199_254_740_993L;
        order.smallest = Long.MIN_VALUE;
        order.note = "订单 \"1\" \\ \n 😀";
        order.price = new BigDecimal("12345678901234567890.10");
        order.serial = BigInteger.TEN.pow(30);
        order.unit = TimeUnit.DAYS;
        order.created = new Date(1_767_225_600_123L);
        order.stored = new Timestamp(1_767_225_600_456L);
        order.seen = LocalDateTime.parse("2026-01-01T" + clock).toInstant(ZoneOffset.UTC);
        order.day = LocalDate.of(2026, 2, 28);
        order.time = LocalTime.parse(clock);
        order.local = LocalDateTime.parse("2026-01-01T" + clock);
        order.offset = OffsetDateTime.parse("2026-01-01T" + clock + "+08:00");
        order.zoned = ZonedDateTime.parse("2026-01-01T" + clock + "+08:00[Asia/Shanghai]");
        order.grace = Duration.ofSeconds(90);
        order.key = new UUID(1, 2);
        order.lines = Map.of(Long.MAX_VALUE, List.of("a"));
        order.setPId(5);
        order.setPaid(true);
        return order;
    }

    @ParameterizedTest
    @FieldSource("CLOCKS")
    void fastjson1ReadsWhatTheProducerWrites(String clock) {
        assertThat(com.alibaba.fastjson.JSON.parseObject(Messages.json(order(clock)), Order.class))
                .usingRecursiveComparison()
                .isEqualTo(order(clock));
    }

    @ParameterizedTest
    @FieldSource("CLOCKS")
    void fastjson2ReadsWhatTheProducerWrites(String clock) {
        assertThat(com.alibaba.fastjson2.JSON.parseObject(Messages.json(order(clock)), Order.class))
                .usingRecursiveComparison()
                .isEqualTo(order(clock));
    }

    @Test
    void plainValuesAreWrittenAsFastjsonWritesThem() {
        assertThat(List.of(
                        "order-1",
                        "{\"a\":1}",
                        Long.MAX_VALUE,
                        new Date(1_767_225_600_123L),
                        Collections.singletonMap("a", null)))
                .allSatisfy(value ->
                        assertThat(Messages.json(value)).isEqualTo(com.alibaba.fastjson.JSON.toJSONString(value)));
    }
}
