package io.duetime.internal.store.turns;

import io.duetime.HandlerOptions;
import io.duetime.RunOutcome;
import io.duetime.TaskType;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.controls.LimitShares;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.State;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.transport.Redis;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Request;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Unique;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Builds one worker's turns at one partition, and reads their answers. {@code turn.lua} is the other side. */
public final class Turns {
    /** The most claims, ended runs and renewals, each, in one turn. */
    public static final int MAX_ITEMS = 250;

    /** The kinds of wait in an answer: until a task may start, leases or retention need a turn, a schedule fires. */
    public static final char TASK = 't';

    public static final char UPKEEP = 'u';
    public static final char SCHEDULE = 's';

    private static final Script TURN = Script.of("turn/turn", Script.Effect.PROGRESS);
    private static final Duration MIN_RESEND_AFTER = Duration.ofMillis(250);
    private static final int SETTINGS_BYTES = Short.BYTES + Double.BYTES + 1 + Long.BYTES + 2;
    private static final int FIRST_CLAIM = 2;
    private static final int CLAIM_WIDTH = 4;

    /** A task that a turn has leased to its worker. */
    public record Claim(String id, State state, byte[] body, byte[] steps) {
        /** Tells whether {@code again.lua} left out its body, to keep the reply small. We must then hand it back. */
        public boolean isWithheld() {
            return body.length == 0;
        }
    }

    /**
     * What a turn asks for.
     *
     * @param waitsLonger whether to give the reply half a lease before the turn is sent again
     */
    public record Ask(int slots, boolean takesSuspect, boolean waitsLonger) {}

    /**
     * What Redis answered.
     *
     * @param verdicts one per report
     */
    public record Answer(byte[] verdicts, byte[] waits, List<Claim> claims) {
        public Verdict verdict(int report) {
            return Verdict.of(verdicts[report]);
        }

        /** Returns how a reported run ended, or nothing if the turn had no room for it. */
        public Optional<RunOutcome> outcome(int report) {
            return Verdict.runOutcome(verdicts[report]);
        }

        /** Returns the microseconds until the worker should come back for this, or {@link Micros#NONE}. */
        public long waitFor(char kind) {
            long shortest = Micros.NONE;
            for (ByteBuffer all = ByteBuffer.wrap(waits); all.hasRemaining(); ) {
                boolean isOfKind = all.get() == kind;
                long wait = Bytes.takeTime(all);
                shortest = isOfKind && (shortest == Micros.NONE || wait < shortest) ? wait : shortest;
            }
            return shortest;
        }
    }

    private final Partition partition;
    private final Needs needs;
    private final byte[] worker;
    private final HandlerOptions options;
    private final byte[] limits;
    private final byte[] groupSettings;
    private final Duration resendAfter;

    public Turns(Partition partition, TaskType<?> type, Needs needs, String worker, HandlerOptions options) {
        this.partition = partition;
        this.needs = needs;
        this.worker = Bytes.of(worker);
        this.options = options;
        this.limits = LimitShares.share(options.limits(), partition);
        this.groupSettings = groupSettings(type, options);
        // If a reply is lost, the worker must ask again well before its leases end.
        Duration withinLease = Collections.min(List.of(options.lease().dividedBy(6), Request.USUAL_RESEND_AFTER));
        this.resendAfter = Collections.max(List.of(MIN_RESEND_AFTER, withinLease));
    }

    public Duration resendAfter() {
        return resendAfter;
    }

    /**
     * Returns the way to send a turn. The worker must send it until it is answered, and before any later one on the
     * same track.
     *
     * @param reports those of ended runs first, and then the renewals
     */
    public Supplier<CompletableFuture<Answer>> prepare(int track, Ask ask, List<Report> reports) {
        List<byte[]> arguments = new ArrayList<>(4 + 2 * reports.size());
        arguments.add(ByteBuffer.allocate(SETTINGS_BYTES + groupSettings.length)
                .putShort((short) ask.slots())
                .putDouble((double) Micros.of(options.lease()))
                .put((byte) options.maxLostWorkers())
                .putLong(Unique.number())
                .put((byte) (ask.takesSuspect() ? 1 : 0))
                .put((byte) worker.length)
                .put(groupSettings)
                .array());
        arguments.add(limits);
        arguments.add(RecentRuns.encode(worker, reports));
        arguments.add(partition.isKnownToUse(Feature.HISTORY) ? RunRecords.encode(reports) : Bytes.EMPTY);
        boolean hasFollowUps = false;
        for (Report report : reports) {
            hasFollowUps |= report.followUps().length > 0;
            arguments.add(Bytes.of(report.claim().id()));
            arguments.add(report.encode());
        }
        Redis redis = partition.redis();
        Duration wait = ask.waitsLonger() ? options.lease().dividedBy(2) : resendAfter;
        Request request = redis.request(TURN, arguments, callerOn(track), 0).resendAfter(wait);
        // The handler has had the partition marked. But a failover may have undone that, and we would drop follow-ups.
        Set<Feature> features = (hasFollowUps ? needs.and(Feature.RELAY) : needs).features();
        return () -> partition.change(request.until(redis.deadline()), features).thenApply(Turns::read);
    }

    private byte[] callerOn(int track) {
        return track == 0 ? worker : Bytes.of(Bytes.text(worker) + "+" + track);
    }

    /** We send these settings even for a type without groups, since another client may give it groups at any time. */
    private static byte[] groupSettings(TaskType<?> type, HandlerOptions options) {
        byte[] limits = LimitShares.whole(options.groupLimits());
        return ByteBuffer.allocate(limits.length + 1)
                .put(limits)
                .put((byte) (type.pausesGroupOnDeath() ? 1 : 0))
                .array();
    }

    private static Answer read(Reply reply) {
        List<Claim> claims = new ArrayList<>((reply.size() - FIRST_CLAIM) / CLAIM_WIDTH);
        for (int at = FIRST_CLAIM; at < reply.size(); at += CLAIM_WIDTH) {
            State state = Objects.requireNonNull(State.decode(reply.bytes(at + 1)));
            claims.add(new Claim(reply.text(at), state, reply.bytes(at + 2), reply.bytes(at + 3)));
        }
        return new Answer(reply.bytes(0), reply.bytes(1), claims);
    }
}
