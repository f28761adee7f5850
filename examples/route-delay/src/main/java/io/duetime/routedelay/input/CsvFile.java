package io.duetime.routedelay.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;

/** Reads rows by column name. The header is the row near the top that names most of the wanted columns. */
final class CsvFile {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int HEADER_WITHIN_ROWS = 30;
    private static final Pattern WORD_BREAKS = Pattern.compile("[\\h_-]+");

    private final Path path;
    private final List<String> wanted;

    CsvFile(Path path, String... wanted) {
        this.path = path;
        this.wanted = List.of(wanted);
    }

    void forEachRow(Consumer<Row> action) {
        if (!Files.isRegularFile(path)) {
            throw new InputException(path.toString(), "no such file");
        }
        Header header = findHeader();
        Map<String, Integer> columns = columnsOf(header);
        scan(header.separator(), Long.MAX_VALUE, (line, cells) -> {
            if (line <= header.line() || width(cells) == 0 || isHeaderAgain(cells, columns)) {
                return;
            }
            if (width(cells) > header.names().size()) {
                throw new InputException(
                        at(line) + ", column " + width(cells),
                        "the header has only " + header.names().size() + " columns; put values that contain '"
                                + header.separator() + "' in quotes");
            }
            action.accept(new Row(path, line, columns, cells));
        });
    }

    private Header findHeader() {
        List<Header> candidates = new ArrayList<>();
        for (char separator : SEPARATORS) {
            scan(
                    separator,
                    HEADER_WITHIN_ROWS,
                    (line, cells) -> candidates.add(new Header(
                            separator, line, cells.stream().map(CsvFile::asName).toList())));
        }
        return candidates.stream()
                .filter(header -> missingFrom(header).size() < wanted.size())
                .min(Comparator.comparingInt(header -> missingFrom(header).size()))
                .orElseThrow(() -> new InputException(
                        at(1),
                        "no header with the columns " + String.join(", ", wanted) + "; the file must be CSV in UTF-8"));
    }

    private Map<String, Integer> columnsOf(Header header) {
        List<String> missing = missingFrom(header);
        if (!missing.isEmpty()) {
            throw new InputException(at(header.line()), "the header lacks the column " + String.join(", ", missing));
        }
        Map<String, Integer> columns = new HashMap<>();
        for (String column : wanted) {
            int index = header.names().indexOf(asName(column));
            if (index != header.names().lastIndexOf(asName(column))) {
                throw new InputException(at(header.line()), "the header has the column " + column + " twice");
            }
            columns.put(column, index);
        }
        return columns;
    }

    private List<String> missingFrom(Header header) {
        return wanted.stream()
                .filter(column -> !header.names().contains(asName(column)))
                .toList();
    }

    /** Files that were joined end to end repeat their header. */
    private boolean isHeaderAgain(List<String> cells, Map<String, Integer> columns) {
        return columns.entrySet().stream()
                .allMatch(column -> column.getValue() < cells.size()
                        && asName(cells.get(column.getValue())).equals(asName(column.getKey())));
    }

    private void scan(char separator, long maxRows, BiConsumer<Long, List<String>> action) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .setLenientEof(maxRows == HEADER_WITHIN_ROWS)
                .get();
        long line = 1;
        try (InputStream bytes = BOMInputStream.builder().setPath(path).get();
                CSVParser parser = format.parse(new InputStreamReader(bytes, UTF_8))) {
            Iterator<CSVRecord> records = parser.iterator();
            while (parser.getRecordNumber() < maxRows && records.hasNext()) {
                action.accept(line, records.next().toList());
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            throw new InputException(at(line), "cannot be read as CSV; is a quote left open? " + e.getMessage());
        } catch (IOException e) {
            throw new InputException(path.toString(), "cannot be read: " + e);
        }
    }

    private String at(long line) {
        return path + ", line " + line;
    }

    private static String asName(String cell) {
        return WORD_BREAKS.matcher(cell).replaceAll("").toLowerCase(Locale.ROOT);
    }

    private static int width(List<String> cells) {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isBlank()) {
            width--;
        }
        return width;
    }

    private record Header(char separator, long line, List<String> names) {}
}
