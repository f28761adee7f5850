package io.duetime.faults.run;

import io.duetime.BatchBuilder;
import io.duetime.Duetime;
import io.duetime.Task;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A batch whose members follow from its id and size alone, so that any process can repeat its submit. */
record BatchDraft(String id, int size) {
    /** More than a chunk, so that a submit has written members before it has read the last. */
    static final int LARGE = 1_020;

    /** Of five small batches, one is cancelled and one has a member that dies. */
    private static final int KINDS = 5;

    boolean isToBeCancelled() {
        return size < LARGE && dice().nextInt(KINDS) == 0;
    }

    int membersInTheEnd() {
        return size
                + (int) pieces().stream()
                        .filter(piece -> piece.act() == Piece.Act.ADD_MEMBER)
                        .count();
    }

    /** The submit runs the action just before it reads the last member. */
    BatchBuilder on(Duetime duetime, Runnable beforeLastMember) {
        List<Piece> pieces = pieces();
        int half = size / 2;
        return duetime.batch(id)
                .add(
                        FlowType.MEMBER.type(),
                        pieces.stream().limit(half).map(piece -> Task.of(piece).id(id + "/" + piece.name())))
                .add(FlowType.BULK_MEMBER.type(), IntStream.range(half, size).mapToObj(at -> {
                    if (at == size - 1) {
                        beforeLastMember.run();
                    }
                    return Task.of(pieces.get(at));
                }))
                .then(FlowType.FINAL_STEP.type(), Task.of(Piece.plain(id, Piece.THEN)))
                .orElse(FlowType.FINAL_STEP.type(), Task.of(Piece.plain(id, Piece.OR_ELSE)));
    }

    private List<Piece> pieces() {
        Random random = dice();
        int kind = random.nextInt(KINDS);
        int doomed = kind == 1 && size < LARGE ? random.nextInt(size) : -1;
        return IntStream.range(0, size)
                .mapToObj(at -> new Piece(
                        id,
                        String.valueOf(at),
                        size < LARGE && random.nextInt(6) == 0 ? 250 : 0,
                        at == doomed ? Piece.Act.FOLLOW_AND_DIE : anyAct(random)))
                .toList();
    }

    private Piece.Act anyAct(Random random) {
        return switch (random.nextInt(size < LARGE ? 10 : 100)) {
            // A cancel refuses new members, which would leave the total unknown.
            case 0 -> isToBeCancelled() ? Piece.Act.COMPLETE : Piece.Act.ADD_MEMBER;
            case 1 -> Piece.Act.FOLLOW_AND_FAIL_ONCE;
            case 2, 3, 4 -> Piece.Act.FOLLOW;
            default -> Piece.Act.COMPLETE;
        };
    }

    // Similar seeds give similar first numbers, so the hash is spread first.
    private Random dice() {
        return new Random(id.hashCode() * 0x9E3779B97F4A7C15L);
    }
}
