package io.duetime.dashboard.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.RunRecord;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides how much of users' data a response holds. All payloads, headers, errors, results and logs pass through here. */
final class Disclosure {
    private static final int PREVIEW_CHARS = 160;
    private static final Pattern FRAME = Pattern.compile("\\t+(at [\\w.$/@<>-]+\\([\\w .:$-]*\\)|\\.\\.\\. \\d+ more)");
    private static final Pattern THROWABLE =
            Pattern.compile("\\t*(Caused by: |Suppressed: )?[a-z][\\w.]*\\.[\\w$]*(Exception|Error|Signal)(?=:|$)");

    private final boolean hidePayloads;

    Disclosure(boolean hidePayloads) {
        this.hidePayloads = hidePayloads;
    }

    /** Returns the payload as text, never parsed, so that nothing in it is altered. Other bytes go as Base64. */
    PayloadView payload(byte[] bytes, Detail detail) {
        if (hidePayloads) {
            return new PayloadView(bytes.length, null, null, false);
        }
        String text = asText(bytes);
        String whole = text == null ? Base64.getEncoder().encodeToString(bytes) : text;
        String shown = detail == Detail.FULL ? whole : preview(whole);
        return new PayloadView(
                bytes.length,
                text == null ? null : shown,
                text == null ? shown : null,
                shown.length() < whole.length());
    }

    Map<String, String> headers(Map<String, String> headers) {
        return hidePayloads ? Map.of() : headers;
    }

    /** A handler's log lines often quote its payload. A preview has none of them either. */
    List<RunRecord.LogLine> log(List<RunRecord.LogLine> lines, Detail detail) {
        return hidePayloads || detail == Detail.PREVIEW ? List.of() : lines;
    }

    /** Messages often quote the payload, so where that is hidden only classes and frames remain. */
    String error(String stackTrace, Detail detail) {
        Stream<String> lines =
                hidePayloads ? stackTrace.lines().flatMap(Disclosure::withoutMessage) : stackTrace.lines();
        return detail == Detail.FULL
                ? lines.collect(Collectors.joining("\n"))
                : lines.findFirst().orElse("");
    }

    private static Stream<String> withoutMessage(String line) {
        Matcher throwable = THROWABLE.matcher(line);
        if (throwable.lookingAt()) {
            return Stream.of(throwable.group());
        }
        return FRAME.matcher(line).matches() ? Stream.of(line) : Stream.empty();
    }

    private static @Nullable String asText(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            return null;
        }
    }

    private static String preview(String text) {
        int[] start = text.codePoints().limit(PREVIEW_CHARS).toArray();
        return new String(start, 0, start.length);
    }

    enum Detail {
        PREVIEW,
        FULL
    }

    record PayloadView(
            int bytes, @Nullable String text, @Nullable String base64, boolean cut) {}
}
