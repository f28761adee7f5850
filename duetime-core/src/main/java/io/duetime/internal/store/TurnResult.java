package io.duetime.internal.store;

import io.duetime.RunOutcome;
import io.duetime.internal.support.Micros;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The answer to a turn. Waits are in microseconds, or {@link Micros#NONE}.
 *
 * @param verdicts one per report
 */
public record TurnResult(byte[] verdicts, long taskWait, long upkeepWait, long scheduleWait, List<Claim> claims) {
    private static final int FIRST_CLAIM = 4;
    private static final int CLAIM_WIDTH = 4;

    static TurnResult of(Reply reply) {
        List<Claim> claims = new ArrayList<>((reply.size() - FIRST_CLAIM) / CLAIM_WIDTH);
        for (int at = FIRST_CLAIM; at < reply.size(); at += CLAIM_WIDTH) {
            State state = Objects.requireNonNull(State.decode(reply.bytes(at + 1)));
            claims.add(new Claim(reply.text(at), state, reply.bytes(at + 2), reply.bytes(at + 3)));
        }
        return new TurnResult(reply.bytes(0), reply.number(1), reply.number(2), reply.number(3), claims);
    }

    /** Returns how a reported run ended, or nothing if the turn had no room for it. */
    public Optional<RunOutcome> outcome(int report) {
        return Verdicts.RUN.find(verdicts[report]);
    }

    public boolean isLost(int renewal) {
        return verdicts[renewal] == 'L';
    }

    public boolean isCancelled(int renewal) {
        return verdicts[renewal] == 'K';
    }
}
