package io.duetime.dashboard.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.DeadReason;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What the dead tasks that failed alike have in common.
 *
 * @param pattern their error, with {@code #} for each id and number
 */
record ErrorKind(DeadReason reason, String pattern) {
    /** Less than the core gives, since ids of different lengths make it cut equal messages at different words. */
    private static final int MAX_LINE_CHARS = 150;

    /** A shorter id, such as "a", is more likely an ordinary word of the message. */
    private static final int MIN_ID_CHARS = 3;

    private static final Pattern THROWABLE = Pattern.compile("(Caused by: )?[a-z][\\w.]*\\.[A-Z][\\w$]*(?=:|$)");
    private static final Pattern WORD = Pattern.compile("[\\w-]+(?:@[\\w.-]+)?");
    private static final Pattern NUMBERS_IN_A_ROW = Pattern.compile("#(?:[.,:/+ ]{1,2}#)++");

    static ErrorKind of(DeadReason reason, String error, String taskId) {
        return new ErrorKind(
                reason, error.lines().map(line -> patternOf(line, taskId)).collect(Collectors.joining("\n")));
    }

    /** Returns a short name by which a request can choose this kind. */
    String id() {
        return UUID.nameUUIDFromBytes((reason + pattern).getBytes(UTF_8)).toString();
    }

    private static String patternOf(String line, String taskId) {
        // A class's name stays whole, even if it has a digit.
        Matcher throwable = THROWABLE.matcher(line);
        int messageAt = throwable.lookingAt() ? throwable.end() : 0;
        String message = WORD.matcher(withoutId(line.substring(messageAt), taskId))
                .replaceAll(word -> varies(word.group()) ? "#" : "$0");
        message = NUMBERS_IN_A_ROW.matcher(message).replaceAll("#");
        boolean isLong = message.codePointCount(0, message.length()) > MAX_LINE_CHARS;
        return line.substring(0, messageAt)
                + (isLong ? message.substring(0, message.offsetByCodePoints(0, MAX_LINE_CHARS)) + "…" : message);
    }

    private static String withoutId(String message, String taskId) {
        return taskId.length() < MIN_ID_CHARS || !message.contains(taskId)
                ? message
                : message.replaceAll("(?<![\\w-])" + Pattern.quote(taskId) + "(?![\\w-])", "#");
    }

    private static boolean varies(String word) {
        return word.chars().anyMatch(c -> c == '@' || Character.isDigit(c));
    }
}
