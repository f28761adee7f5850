package io.duetime.delayqueue.migration;

import io.duetime.delayqueue.message.LeftoverReason;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A message that cannot be moved, and stays where it is. */
public final class Leftover {
    private static final int SHOWN_BYTES = 40;

    private final LeftoverReason reason;
    private final String detail;
    private final @Nullable Instant dueAt;
    private final int size;
    private final String preview;

    Leftover(LeftoverReason reason, String detail, @Nullable Instant dueAt, byte[] stored) {
        this.reason = reason;
        this.detail = detail;
        this.dueAt = dueAt;
        this.size = stored.length;
        this.preview = preview(stored);
    }

    public LeftoverReason reason() {
        return reason;
    }

    /** Returns the reason in words. */
    public String detail() {
        return detail;
    }

    /** Returns its due time, which a message in the destination list no longer has. */
    public Optional<Instant> dueAt() {
        return Optional.ofNullable(dueAt);
    }

    /** Returns its size as stored, in bytes. */
    public int size() {
        return size;
    }

    /** Returns its first bytes, with all but printable ASCII as {@code \xNN}. */
    public String preview() {
        return preview;
    }

    @Override
    public String toString() {
        return size == 0
                ? detail
                : preview + " (" + size + " bytes" + (dueAt == null ? "" : ", due " + dueAt) + "): " + detail;
    }

    private static String preview(byte[] stored) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < Math.min(stored.length, SHOWN_BYTES); i++) {
            byte next = stored[i];
            text.append(
                    next >= ' ' && next <= '~'
                            ? String.valueOf((char) next)
                            : "\\x" + HexFormat.of().toHexDigits(next));
        }
        return text + (stored.length > SHOWN_BYTES ? "..." : "");
    }
}
