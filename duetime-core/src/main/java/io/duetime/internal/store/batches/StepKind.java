package io.duetime.internal.store.batches;

import io.duetime.internal.support.Bytes;

/** Which of its two final steps a batch schedules. */
public enum StepKind {
    THEN("T"),
    OR_ELSE("E");

    private final String letter;

    StepKind(String letter) {
        this.letter = letter;
    }

    static StepKind ofLetter(String letter) {
        return THEN.letter.equals(letter) ? THEN : OR_ELSE;
    }

    byte[] letter() {
        return Bytes.of(letter);
    }
}
