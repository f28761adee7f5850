package io.duetime.internal.store.records;

import io.duetime.DeadReason;
import io.duetime.RunOutcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The one-letter answers of scripts, and what a worker asks for in its report. Lua names them {@code VERDICT.NAME}, and
 * the linker puts in the letter. A constant has the name of its counterpart in the API's outcome enums.
 */
public enum Verdict {
    // How a run ended. These letters are stored, in the recent runs and in schedules.
    COMPLETED('C'),
    RETRIED('R'),
    SNOOZED('S'),
    RELEASED('B'),
    DEAD('D'),
    CANCELLED('X'),
    LOST('L'),

    // Why a task died, along with LOST. These are stored too.
    FAILED('F'),
    GAVE_UP('G'),
    EXPIRED('E'),
    UNREADABLE('U'),

    // The report of a task that goes back before its handler began. The answer is RELEASED.
    NOT_STARTED('W'),

    // The answers to reports of runs that go on, or that the turn had no room for.
    RENEWED('N'),
    RENEWED_BUT_CANCELLED('K'),
    POSTPONED('-'),

    // Changes that only a task's history names.
    SUCCESSOR_TOOK_OVER('w'),
    SUCCESSOR_CANCELLED('k'),
    DELETED('z'),

    // The answers to writes. A task's history stores those that name a change, and RUNNING.
    CREATED('c'),
    EXISTS('e'),
    REPLACED('r'),
    SUCCESSOR_SET('s'),
    SUCCESSOR_REPLACED('t'),
    MOVED('m'),
    SUCCESSOR_MOVED('v'),
    RUNNING('g'),
    RUN_CANCELLED('x'),
    BOTH_CANCELLED('b'),
    OTHER_VERSION('o'),
    REPLAYED('p'),
    UPDATED('u'),
    UNCHANGED('a'),
    QUEUED('q'),
    DONE('y'),
    NOT_FOUND('n');

    private static final Map<Byte, Verdict> BY_LETTER =
            Stream.of(values()).collect(Collectors.toUnmodifiableMap(Verdict::letter, verdict -> verdict));

    private final byte letter;

    Verdict(char letter) {
        this.letter = (byte) letter;
    }

    public static Verdict of(byte letter) {
        return Objects.requireNonNull(BY_LETTER.get(letter));
    }

    public static <E extends Enum<E>> List<E> allAs(Class<E> outcome, byte[] letters) {
        List<E> all = new ArrayList<>(letters.length);
        for (byte letter : letters) {
            all.add(of(letter).as(outcome));
        }
        return Collections.unmodifiableList(all);
    }

    /** Returns nothing for a letter that is no ending of a run, as a damaged record may hold. */
    public static Optional<RunOutcome> runOutcome(byte letter) {
        return among(letter, COMPLETED, LOST).map(verdict -> verdict.as(RunOutcome.class));
    }

    public static DeadReason deadReason(byte letter) {
        return letter == LOST.letter
                ? DeadReason.WORKER_LOST
                : among(letter, FAILED, UNREADABLE).orElse(UNREADABLE).as(DeadReason.class);
    }

    public byte letter() {
        return letter;
    }

    public <E extends Enum<E>> E as(Class<E> outcome) {
        return Enum.valueOf(outcome, name());
    }

    private static Optional<Verdict> among(byte letter, Verdict first, Verdict last) {
        return Optional.ofNullable(BY_LETTER.get(letter))
                .filter(verdict -> verdict.compareTo(first) >= 0 && verdict.compareTo(last) <= 0);
    }
}
