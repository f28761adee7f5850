package io.duetime.routedelay.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses cells. Each method throws {@link IllegalArgumentException} with what is wrong. */
final class Values {
    /** A route's id names its schedule, and this is the limit on names. */
    private static final int MAX_ID_BYTES = 200;

    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{0,20}[.,]?\\d{1,40}([eE][-+]?\\d{1,3})?");
    private static final Pattern GROUPED = Pattern.compile("\\d+[.,]000");
    /** A data frame writes a column of whole numbers so once one of its cells is empty. */
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("\\d+\\.0");

    private static final Pattern EPOCH = Pattern.compile("(\\d{10})(\\d{3})?([.,]\\d+)?");
    private static final Pattern YEAR_LAST = Pattern.compile("\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{2,4}\\b.*");
    private static final Pattern TIME_OF_DAY =
            Pattern.compile("(\\d{1,3}):([0-5]\\d)(?::([0-5]\\d))?(?: ?([AP])M)?", Pattern.CASE_INSENSITIVE);
    private static final DateTimeFormatter YEAR_FIRST = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[uuuu-M-d][uuuu/M/d]['T'][ ]H:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("][ ][XXX][XX][X]")
            .optionalStart()
            .appendOffset("+HH:MM", "UTC")
            .optionalEnd()
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Values() {}

    static String id(String text) {
        check(text.indexOf('\uFFFD') < 0, "is not UTF-8; save the file as CSV in UTF-8");
        check(text.chars().noneMatch(Character::isISOControl), "contains a line break or another control character");
        check(text.getBytes(UTF_8).length <= MAX_ID_BYTES, "is longer than " + MAX_ID_BYTES + " bytes");
        return WHOLE_WITH_POINT.matcher(text).matches() ? text.substring(0, text.indexOf('.')) : text;
    }

    static int count(String text) {
        double count = number(text);
        check(count >= 0 && count <= Integer.MAX_VALUE && count == Math.rint(count), "is not a whole number from 0 up");
        check(!GROUPED.matcher(text).matches(), "may have a thousands separator; write digits only");
        return (int) count;
    }

    /** Degrees never reach a thousand, so a comma can only be a decimal comma. */
    static double degrees(String text, int limit) {
        double degrees = number(text);
        check(Math.abs(degrees) <= limit, "is not in decimal degrees from -" + limit + " to " + limit);
        return degrees;
    }

    /** Returns seconds into the service day, which may last more than 24 hours. */
    static long timeOfDay(String text) {
        Matcher time = TIME_OF_DAY.matcher(text);
        check(time.matches(), "is not a time such as 7:05:00 or 25:10:00");
        long hours = Long.parseLong(time.group(1));
        if (time.group(4) != null) {
            check(hours >= 1 && hours <= 12, "has AM or PM after an hour that is not 1 to 12");
            hours = hours % 12 + (time.group(4).equalsIgnoreCase("P") ? 12 : 0);
        }
        return hours * 3600
                + Long.parseLong(time.group(2)) * 60
                + (time.group(3) == null ? 0 : Long.parseLong(time.group(3)));
    }

    /** Returns epoch seconds. A time without an offset is read in the zone. */
    static long timestamp(String text, ZoneId zone) {
        Matcher epoch = EPOCH.matcher(text);
        if (epoch.matches()) {
            return Long.parseLong(epoch.group(1));
        }
        check(
                !YEAR_LAST.matcher(text).matches(),
                "could have the day or the month first; put the year first, as in 2025-03-04 07:05:00");
        TemporalAccessor time;
        try {
            time = YEAR_FIRST.parseBest(text, ZonedDateTime::from, LocalDateTime::from);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("is not a time such as 2025-03-04T07:05:00-06:00, or epoch seconds", e);
        }
        if (time instanceof LocalDateTime local) {
            List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
            check(offsets.size() == 1, "falls in a change of the clocks in " + zone + "; add its offset");
            return local.toEpochSecond(offsets.get(0));
        }
        return Instant.from(time).getEpochSecond();
    }

    /** Returns NaN for what is no number. */
    private static double number(String text) {
        String plain = text.replace('\u2212', '-');
        return NUMBER.matcher(plain).matches() ? Double.parseDouble(plain.replace(',', '.')) : Double.NaN;
    }

    private static void check(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(problem);
        }
    }
}
