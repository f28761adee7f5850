package io.duetime.internal.outbox;

import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.records.DueTime;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.tasks.NewTask;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Unique;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The content of an outbox row. It is stored data, whose layout the manual's page on storage gives.
 *
 * @param nonce tells this row from one that had its id before, as after a {@code TRUNCATE}
 * @param needs what the writer's declaration, and the task, require of the stored type
 * @param longestWait in microseconds if the task is debounced, and else {@link Micros#NONE}
 */
record Change(
        Kind kind,
        long nonce,
        Needs needs,
        String storedId,
        boolean replacing,
        DueTime due,
        long longestWait,
        byte[] body) {
    private static final byte VERSION = 1;
    private static final int REPLACING = 1;
    private static final int IS_DELAY = 2;
    private static final int FIXED_BYTES = 3 + 3 * Long.BYTES + 3 * Short.BYTES;
    private static final DueTime NOW = new DueTime(true, 0);

    enum Kind {
        SCHEDULE('s'),
        CANCEL('c'),
        RESCHEDULE('r');

        final byte letter;

        Kind(char letter) {
            this.letter = (byte) letter;
        }

        static Kind of(byte letter) {
            return Stream.of(values())
                    .filter(kind -> kind.letter == letter)
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("its kind is " + letter));
        }
    }

    static Change schedule(Needs needs, NewTask task) {
        return new Change(
                Kind.SCHEDULE,
                Unique.number(),
                needs.and(task.features()),
                task.storedId(),
                task.replacing(),
                task.due(),
                task.longestWait(),
                task.body());
    }

    static Change cancel(Needs needs, String storedId) {
        return new Change(Kind.CANCEL, Unique.number(), needs, storedId, false, NOW, Micros.NONE, Bytes.EMPTY);
    }

    static Change reschedule(Needs needs, String storedId, DueTime due) {
        return new Change(Kind.RESCHEDULE, Unique.number(), needs, storedId, false, due, Micros.NONE, Bytes.EMPTY);
    }

    /**
     * Returns nothing for a change that only a later release can apply.
     *
     * @throws IllegalArgumentException if the content is damaged
     */
    static Optional<Change> decode(byte[] content) {
        try {
            ByteBuffer from = ByteBuffer.wrap(content);
            if (from.get() != VERSION) {
                return Optional.empty();
            }
            Kind kind = Kind.of(from.get());
            int flags = from.get();
            long nonce = from.getLong();
            DueTime due = new DueTime((flags & IS_DELAY) != 0, from.getLong());
            long longestWait = from.getLong();
            int partitions = Checks.between("its partition count", from.getShort(), 0, Checks.MAX_PARTITIONS);
            String marks = Bytes.text(Bytes.takeSized(from));
            String storedId = Bytes.text(Bytes.takeSized(from));
            Set<Feature> features = EnumSet.noneOf(Feature.class);
            for (Feature feature : Feature.values()) {
                if (marks.indexOf(feature.mark()) >= 0) {
                    features.add(feature);
                }
            }
            if (features.size() < marks.length()) {
                return Optional.empty();
            }
            Needs needs = new Needs(partitions == 0 ? OptionalInt.empty() : OptionalInt.of(partitions), features);
            byte[] body = Bytes.take(from, from.remaining());
            return Optional.of(
                    new Change(kind, nonce, needs, storedId, (flags & REPLACING) != 0, due, longestWait, body));
        } catch (BufferUnderflowException e) {
            throw new IllegalArgumentException("it ends too early", e);
        }
    }

    byte[] encode() {
        StringBuilder marks = new StringBuilder();
        needs.features().forEach(feature -> marks.append(feature.mark()));
        byte[] id = Bytes.of(storedId);
        ByteBuffer to = ByteBuffer.allocate(FIXED_BYTES + marks.length() + id.length + body.length)
                .put(VERSION)
                .put(kind.letter)
                .put((byte) ((replacing ? REPLACING : 0) | (due.isDelay() ? IS_DELAY : 0)))
                .putLong(nonce)
                .putLong(due.micros())
                .putLong(longestWait)
                .putShort((short) needs.partitions().orElse(0));
        Bytes.putSized(to, Bytes.of(marks.toString()));
        return Bytes.putSized(to, id).put(body).array();
    }

    Optional<String> orderedGroup() {
        return needs.features().contains(Feature.ORDERED_GROUPS) ? Grouped.groupOfTask(storedId) : Optional.empty();
    }

    /** Returns the number that this change shares with all that must keep their order with it. */
    long route(String namespace, String type, boolean groupsAreOrdered) {
        String subject = Grouped.groupOfTask(storedId)
                .filter(group -> groupsAreOrdered)
                .map(group -> "g" + group)
                .orElse("i" + storedId);
        return UUID.nameUUIDFromBytes(Bytes.of(String.join("\0", namespace, type, subject)))
                .getMostSignificantBits();
    }

    /** Returns the options for the script that applies it, this long after the application's call. */
    byte[] options(long ageMicros) {
        if (longestWait != Micros.NONE) {
            DueTime quiet = new DueTime(true, Math.max(0, due.micros() - ageMicros));
            return NewTask.options(replacing, quiet, Math.max(0, longestWait - ageMicros));
        }
        DueTime left = hasDelay() ? new DueTime(true, due.micros() - ageMicros) : due;
        if (kind == Kind.SCHEDULE) {
            return NewTask.options(replacing, left, Micros.NONE);
        }
        ByteBuffer options = ByteBuffer.allocate(DueTime.BYTES);
        left.appendTo(options);
        return options.array();
    }

    /** Names the tasks that this one must not become due before, as {@code apply.lua} explains. Empty if none. */
    byte[] line() {
        return kind == Kind.SCHEDULE && hasDelay() && longestWait == Micros.NONE
                ? orderedGroup()
                        .map(group -> Bytes.of(due.micros() + " " + group))
                        .orElse(Bytes.EMPTY)
                : Bytes.EMPTY;
    }

    String describe() {
        return kind.name().toLowerCase(Locale.ROOT) + " " + Checks.quote(Grouped.nameOf(storedId), Checks.MAX_ID_BYTES)
                + Grouped.groupOfTask(storedId)
                        .map(group -> " in group " + Checks.quote(group, Checks.MAX_NAME_BYTES))
                        .orElse("");
    }

    /** A task without a delay is due when it arrives. A time in the past would cost Redis a state for each. */
    private boolean hasDelay() {
        return due.isDelay() && due.micros() > 0;
    }
}
