package io.duetime.internal.store.relay;

import io.duetime.TaskType;
import io.duetime.internal.store.Item;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.store.tasks.NewTask;
import io.duetime.internal.support.Bytes;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The message "schedule this task", for a script to post and {@link TaskCourier} to deliver.
 *
 * @param target as {@link Target} writes it
 * @param content what the task needs of its type, its stored id, its options and its body
 */
public record TaskMessage(String target, byte[] content) {
    private static final int INCARNATION_AT = 2;

    /** Any large odd number. It keeps messages with close times and close numbers from getting the same mark. */
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    /**
     * The partition that a route leads to.
     *
     * @param count zero if the sender did not know it
     * @param features what the sender's declaration of the type needs. Senders that disagree get routes of their own,
     *     so that one whom the type refuses does not hold up the others.
     */
    record Target(String type, int index, int count, Set<Feature> features) {
        static Target parse(String text) {
            String[] parts = text.split(" ", 4);
            return new Target(parts[3], Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), featuresOf(parts[2]));
        }

        String text() {
            return index + " " + count + " " + marksOf(features) + " " + type;
        }
    }

    /**
     * A message as its courier reads it.
     *
     * @param arguments the task's id, options and body, as {@code store.lua} takes them
     * @param mark is the same in each delivery of the message, and differs for any other message
     */
    record Arrived(String routingKey, List<byte[]> arguments, Set<Feature> features, long mark) {}

    public static TaskMessage of(List<Partition> partitions, Needs needs, NewTask task) {
        Item item = task.item();
        Partition partition = Partition.of(partitions, item.routingKey());
        List<byte[]> head = List.of(
                Bytes.of(marksOf(task.features())),
                item.arguments().get(0),
                item.arguments().get(1));
        ByteBuffer content = ByteBuffer.allocate(
                head.stream().mapToInt(part -> Short.BYTES + part.length).sum() + task.body().length);
        head.forEach(part -> Bytes.putSized(content, part));
        Target target = new Target(partition.typeName(), partition.index(), partition.count(), needs.features());
        return new TaskMessage(target.text(), content.put(task.body()).array());
    }

    /** Returns a target with no call. If the declaration sets no partition count, it stands for the whole type. */
    public static String targetOf(TaskType<?> type, String routingKey) {
        int count = type.partitions().orElse(0);
        int index = count == 0 ? 0 : Routing.bucket(routingKey, count);
        return new Target(type.name(), index, count, Needs.of(type).features()).text();
    }

    public static String typeOf(String target) {
        return Target.parse(target).type();
    }

    /** Returns nothing if the message is damaged. */
    static Optional<Arrived> read(Delivery.Message message) {
        try {
            ByteBuffer content = ByteBuffer.wrap(message.content());
            Set<Feature> features = featuresOf(Bytes.text(Bytes.takeSized(content)));
            byte[] id = Bytes.takeSized(content);
            byte[] options = NewTask.withDelayFrom(message.postedAt(), Bytes.takeSized(content));
            byte[] body = Bytes.take(content, content.remaining());
            long incarnation = ByteBuffer.wrap(body).getLong(INCARNATION_AT);
            long mark = (incarnation * SPREAD + message.postedAt()) * SPREAD + message.number();
            return Optional.of(new Arrived(Routing.keyOf(Bytes.text(id)), List.of(id, options, body), features, mark));
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }

    private static String marksOf(Set<Feature> features) {
        return features.stream().map(one -> String.valueOf(one.mark())).sorted().collect(Collectors.joining());
    }

    private static Set<Feature> featuresOf(String marks) {
        return marks.isEmpty()
                ? Set.of()
                : Stream.of(Feature.values())
                        .filter(one -> marks.indexOf(one.mark()) >= 0)
                        .collect(Collectors.toUnmodifiableSet());
    }
}
