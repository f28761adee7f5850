package io.duetime.faults.run;

enum FaultKind {
    /** SIGKILL in the middle of a batch's submit, which is then repeated; another worker takes its place. */
    KILL_WORKER,
    /** SIGSTOP for longer than the lease. */
    FREEZE_WORKER,
    /** A worker joins, and then the oldest one stops gracefully. */
    ADD_WORKER,
    /** Connections are reset, and new ones too for a while. */
    CUT,
    /** Open connections pass requests but no replies. */
    DROP_REPLIES,
    /** Open connections hold everything back, and deliver it late. */
    FREEZE_CONNECTIONS,
    /** The connections of one worker, or of every process, pass a few KB a second for longer than the lease. */
    SLOW_LINK,
    /** A master is over its memory limit, until it has refused a write and what is due has started nonetheless. */
    FULL_REDIS,
    /** A master's clock steps forward, and later back. */
    CLOCK_STEP,
    /** SIGKILL; the only server restarts from its log. */
    KILL_SERVER,
    /** SIGKILL; its replica takes over. */
    KILL_MASTER,
    /** Two slots migrate to other masters, slowly. */
    MOVE_SLOT,
    /** SIGKILL; the outbox's database restarts from its log. */
    KILL_DATABASE
}
