package io.duetime.benchmarks.report;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** An SVG with a panel of bars for each row. A bar starts at zero and ends at the median; a line shows the range. */
public final class Chart {
    private static final int PANEL_WIDTH = 440;
    private static final int LABEL_WIDTH = 130;
    private static final int BAR_WIDTH = 230;
    private static final int LINE_HEIGHT = 22;

    private Chart() {}

    public static String svg(Results results, List<Row> wanted, Predicate<String> highlighted) {
        List<Row> rows = wanted.stream().filter(results.rows()::contains).toList();
        int panelHeight = (results.columns().size() + 3) * LINE_HEIGHT;
        StringBuilder svg = new StringBuilder(
                String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="white"/>
                """, 2 * PANEL_WIDTH, (rows.size() + 1) / 2 * panelHeight + 10));
        for (int i = 0; i < rows.size(); i++) {
            svg.append(String.format(
                    Locale.ROOT, "<g transform=\"translate(%d %d)\">\n", i % 2 * PANEL_WIDTH, i / 2 * panelHeight));
            svg.append(panel(results, rows.get(i), highlighted)).append("</g>\n");
        }
        return svg.append("</svg>\n").toString();
    }

    private static String panel(Results results, Row row, Predicate<String> highlighted) {
        double largest = results.columns().stream()
                .flatMap(column -> results.summary(row, column).stream())
                .mapToDouble(Summary::max)
                .reduce(0, Math::max);
        double scale = largest == 0 ? 0 : BAR_WIDTH / largest;
        StringBuilder panel = new StringBuilder(text(12, 24, "font-weight=\"bold\"", row.label()));
        panel.append(text(12, 42, "fill=\"#57606a\"", row.higherIsBetter() ? "more is better" : "less is better"));
        int y = 42;
        for (String column : results.columns()) {
            y += LINE_HEIGHT;
            Optional<Summary> summary = results.summary(row, column);
            String value = summary.map(found -> Numbers.text(found.median())).orElse("");
            double end = LABEL_WIDTH + summary.map(Summary::max).orElse(0.0) * scale;
            panel.append(text(LABEL_WIDTH - 8, y, "text-anchor=\"end\"", column));
            if (summary.isPresent()) {
                panel.append(bar(summary.get(), scale, y, highlighted.test(column) ? "#0969da" : "#afb8c1"));
            }
            panel.append(text(end + 6, y, "", results.hasFailed(row, column) ? value + " failed" : value));
        }
        return panel.toString();
    }

    private static String bar(Summary summary, double scale, int baseline, String colour) {
        return String.format(
                Locale.ROOT,
                """
                <rect x="%d" y="%d" width="%.1f" height="16" fill="%s"/>
                <path d="M%.1f %dH%.1f" stroke="black"/>
                """,
                LABEL_WIDTH,
                baseline - 13,
                summary.median() * scale,
                colour,
                LABEL_WIDTH + summary.min() * scale,
                baseline - 5,
                LABEL_WIDTH + summary.max() * scale);
    }

    private static String text(double x, int y, String attributes, String content) {
        String escaped = content.replace("&", "&amp;").replace("<", "&lt;");
        return String.format(Locale.ROOT, "<text x=\"%.0f\" y=\"%d\" %s>%s</text>\n", x, y, attributes, escaped);
    }
}
