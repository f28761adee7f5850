package io.duetime.faults.run;

/**
 * The payload of a flow's task.
 *
 * @param parent a batch's id, a schedule's name, or for a follow-up the name of the run that asked for it
 * @param name tells it from its parent's other tasks
 */
record Piece(String parent, String name, int workMillis, Act act) {
    static final String THEN = "then";
    static final String OR_ELSE = "orElse";

    /** What the handler does after its work. The last three ask for a follow-up in each run. */
    enum Act {
        COMPLETE,
        ADD_MEMBER,
        FOLLOW,
        FOLLOW_AND_FAIL_ONCE,
        FOLLOW_AND_DIE;

        boolean follows() {
            return this != COMPLETE && this != ADD_MEMBER;
        }
    }

    static Piece plain(String parent, String name) {
        return new Piece(parent, name, 0, Act.COMPLETE);
    }
}
