package io.duetime.benchmarks.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class ReportTest {
    @TempDir
    Path docs;

    @Test
    void publishingReplacesOnlyItsOwnPart() throws IOException {
        String page = """
                Method
                <!-- figures: peers -->
                %s<!-- end of figures: peers -->
                <!-- figures: growth -->
                kept
                <!-- end of figures: growth -->
                """;
        Path file = Files.writeString(docs.resolve("page.md"), page.formatted("old\n"));

        new Report("peers", "first\n\n", "<svg/>", false).publish(file);
        new Report("peers", "$1\n\n", "<svg/>", false).publish(file);

        assertThat(file).hasContent(page.formatted("\n$1\n\n![The main rows above as bars](charts/peers.svg)\n\n"));
        assertThat(docs.resolve("charts/peers.svg")).hasContent("<svg/>");
    }

    @Test
    void aPageWithoutMarkersIsLeftAlone() throws IOException {
        Path file = Files.writeString(docs.resolve("page.md"), "Method\n");

        assertThatThrownBy(() -> new Report("peers", "new", null, false).publish(file))
                .hasMessageContaining("<!-- figures: peers -->");
        assertThat(file).hasContent("Method\n");
    }

    @Test
    void theManualHasMarkersForEveryPart() throws IOException {
        Path copy = Files.copy(Path.of("../docs/performance.md"), docs.resolve("page.md"));

        for (String part : List.of("peers", "growth", "import")) {
            new Report(part, "new " + part + " figures\n", null, false).publish(copy);
        }

        assertThat(copy).content(UTF_8).contains("new peers figures", "new growth figures", "new import figures");
    }

    @Test
    void barsAreInProportionAndLabelsStayText() throws Exception {
        Row row = Row.rate("a < b & c");
        Results results = new Results(List.of(row), List.of("long", "short", "broken"));
        results.add(row, "long", 100);
        results.add(row, "short", 10);
        results.fail(List.of(row), "broken", "crashed");

        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(
                        Chart.svg(results, List.of(row), "long"::equals).getBytes(UTF_8)));

        NodeList rectangles = svg.getElementsByTagName("rect");
        assertThat(IntStream.range(0, rectangles.getLength())
                        .mapToObj(i -> ((Element) rectangles.item(i)).getAttribute("width")))
                .containsExactly("100%", "230.0", "23.0");
        assertThat(svg.getDocumentElement().getTextContent()).contains("a < b & c", "failed");
    }
}
