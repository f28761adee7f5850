package io.duetime.routedelay.input;

import io.duetime.routedelay.fleet.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;

/** One row of a file. A bad value is reported with its file, line and column. */
record Row(Path file, long line, Map<String, Integer> columns, List<String> cells) {
    private static final int MAX_SHOWN = 60;
    private static final Pattern SPACES = Pattern.compile("\\h+");

    boolean isBlank(String column) {
        return text(column).isEmpty();
    }

    /** Reads a value with a parser that throws {@link IllegalArgumentException} to say what is wrong with it. */
    <T> T read(String column, Function<String, T> parser) {
        if (isBlank(column)) {
            throw new InputException(at(column), "the value is missing");
        }
        try {
            return parser.apply(text(column));
        } catch (IllegalArgumentException e) {
            throw error(column, String.valueOf(e.getMessage()));
        }
    }

    String id(String column) {
        return read(column, Values::id);
    }

    Place place(String latitude, String longitude) {
        return new Place(
                read(latitude, text -> Values.degrees(text, 90)), read(longitude, text -> Values.degrees(text, 180)));
    }

    InputException error(String column, String problem) {
        String text = text(column).replaceAll("\\p{Cc}", "?");
        String shown = text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
        return new InputException(at(column), "\"" + shown + "\" " + problem);
    }

    private String text(String column) {
        int index = index(column);
        return index < cells.size()
                ? SPACES.matcher(cells.get(index)).replaceAll(" ").strip()
                : "";
    }

    private int index(String column) {
        return Objects.requireNonNull(columns.get(column));
    }

    private String at(String column) {
        return file + ", line " + line + ", column " + (index(column) + 1) + " (" + column + ")";
    }
}
