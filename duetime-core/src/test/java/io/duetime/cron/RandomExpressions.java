package io.duetime.cron;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes expressions of every shape that Spring's parser takes. */
final class RandomExpressions {
    private static final List<String> MONTHS =
            List.of("JAN", "feb", "Mar", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC");
    private static final List<String> WEEKDAYS = List.of("MON", "tue", "Wed", "THU", "FRI", "SAT", "SUN");

    /** Spring errs once the day of a W can be the month's last or lie beyond it, as in 31W. */
    private static final int LAST_SAFE_W = 27;

    private final Random random;

    RandomExpressions(Random random) {
        this.random = random;
    }

    String spring() {
        return String.join(" ", timeOfDay(), dayOfMonth(), oftenStar(() -> list(1, 12, MONTHS)), weekday());
    }

    String timeOfDay() {
        return String.join(" ", list(0, 59, List.of()), list(0, 59, List.of()), list(0, 23, List.of()));
    }

    private String dayOfMonth() {
        return switch (random.nextInt(12)) {
            case 0 -> "L";
            case 1 -> "L-" + random.nextInt(1, 28);
            case 2 -> "LW";
            case 3 -> random.nextInt(1, LAST_SAFE_W + 1) + "W";
            case 4 -> random.nextInt(1, 32) + ",L";
            case 5 -> "?";
            default -> oftenStar(() -> list(1, 31, List.of()));
        };
    }

    private String weekday() {
        return switch (random.nextInt(10)) {
            case 0 -> value(random.nextInt(0, 8), WEEKDAYS) + "L";
            case 1 -> value(random.nextInt(0, 8), WEEKDAYS) + "#" + random.nextInt(1, 6);
            case 2 -> "?";
            default -> oftenStar(() -> list(0, 7, WEEKDAYS));
        };
    }

    private String oftenStar(Supplier<String> other) {
        return random.nextBoolean() ? "*" : other.get();
    }

    private String list(int min, int max, List<String> names) {
        return Stream.generate(() -> item(min, max, names))
                .limit(random.nextInt(4) == 0 ? 3 : 1)
                .collect(Collectors.joining(","));
    }

    private String item(int min, int max, List<String> names) {
        int from = random.nextInt(min, max + 1);
        String start = value(from, names);
        String range = start + "-" + value(random.nextInt(from, max + 1), names);
        String step = "/" + random.nextInt(1, max + 1);
        return List.of("*", "*" + step, start, start, start + step, range, range + step)
                .get(random.nextInt(7));
    }

    private String value(int number, List<String> names) {
        return number > 0 && !names.isEmpty() && random.nextBoolean() ? names.get(number - 1) : "" + number;
    }
}
