package io.duetime.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BatchState;
import io.duetime.DeadReason;
import io.duetime.FinalStepInfo;
import io.duetime.GroupBlock;
import io.duetime.GroupOrder;
import io.duetime.Recurrence;
import io.duetime.RunOutcome;
import io.duetime.RunRecord;
import io.duetime.ScheduleInfo;
import io.duetime.TaskEvent;
import io.duetime.TaskState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private static final Path ASSETS = Path.of("src/main/resources/io/duetime/dashboard/assets");

    private static Stream<MatchResult> find(String regex, Path file) {
        try {
            return Pattern.compile(regex).matcher(Files.readString(file)).results();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<MatchResult> findBelow(Path folder, String regex) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).flatMap(file -> find(regex, file)).toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> keys() {
        return findBelow(ASSETS.resolve("messages"), "(?m)^  '([\\w.]+)':")
                .map(key -> key.group(1))
                .toList();
    }

    private static Set<String> placeholders(String message) {
        return Pattern.compile("\\{\\w+}")
                .matcher(message)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    @Test
    void everyMessageIsInBothLanguagesWithTheSamePlaceholders() {
        List<MatchResult> messages = findBelow(
                        ASSETS.resolve("messages"), "'([\\w.]+)': \\{\\s+en: '(.+)',\\s+zh: '(.+)',?\\s+},")
                .toList();
        assertThat(keys()).isNotEmpty().doesNotHaveDuplicates();
        assertThat(messages).map(message -> message.group(1)).containsExactlyInAnyOrderElementsOf(keys());
        messages.forEach(message -> assertThat(placeholders(message.group(3)))
                .as(message.group(1))
                .isEqualTo(placeholders(message.group(2))));
    }

    @Test
    void everyReasonOfARefusalHasAMessage() {
        assertThat(findBelow(Path.of("src/main/java"), "\\b(?:because|rule)\\(\\s*\"(\\w+)\""))
                .map(reason -> "refusal." + reason.group(1))
                .isNotEmpty()
                .isSubsetOf(keys());
    }

    @Test
    void everyMessageThatThePageNamesExists() {
        assertThat(findBelow(ASSETS, "\\bt\\('([\\w.]+)'"))
                .map(use -> use.group(1))
                .isNotEmpty()
                .isSubsetOf(keys());
    }

    @Test
    void everyConstantOfTheCoreThatThePageShowsHasAMessage() {
        assertHasMessages("state", TaskState.values());
        assertHasMessages("state", RunOutcome.values());
        assertHasMessages("state", ScheduleInfo.State.values());
        assertHasMessages("reason", DeadReason.values());
        assertHasMessages("missed", Recurrence.Missed.values());
        assertHasMessages("overlap", Recurrence.Overlap.values());
        assertHasMessages("block", GroupBlock.values());
        assertHasMessages("event", TaskEvent.Kind.values());
        assertHasMessages("cut", RunRecord.Cut.values());
        assertHasMessages("order", GroupOrder.values());
        assertHasMessages("batchState", BatchState.values());
        assertHasMessages("step", FinalStepInfo.State.values());
    }

    private static void assertHasMessages(String prefix, Enum<?>[] constants) {
        assertThat(Stream.of(constants)
                        .map(constant -> prefix + "." + constant.name().toLowerCase(Locale.ROOT)))
                .isSubsetOf(keys());
    }
}
