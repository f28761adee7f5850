package io.duetime.internal.store;

import io.duetime.StoreException;
import java.util.regex.Pattern;
import org.redisson.RedissonShutdownException;

/** What a failed attempt means for its call. */
enum Fault {
    NO_SCRIPT,
    /** The partition is new, lost or laid out otherwise. */
    LAYOUT,
    /** Redis refused before the first write, and will again. */
    REFUSED,
    /** The script broke off, or the client is shut down. */
    FATAL,
    /** Connections, failovers and moving slots. */
    PASSING;

    /** An ACL that forbids a command inside the script, or the WAIT behind it, stops the call halfway. */
    private static final Pattern LATE_DENIAL =
            Pattern.compile("user executing the script can't|ACL failure in script|NOPERM.*(user_script|'wait')");

    private static final Pattern REFUSAL =
            Pattern.compile("NOPERM|NOAUTH|WRONGPASS|MISCONF|command not allowed when used memory");
    private static final Pattern PASSING_IN_SCRIPT = Pattern.compile(
            "READONLY|NOREPLICAS|TRYAGAIN|CLUSTERDOWN|cluster is down|non local key|not enough good replicas");
    private static final Pattern SCRIPT_ERROR =
            Pattern.compile("user_script|WRONGTYPE|Error (running|compiling) script");

    static Fault of(Throwable failure) {
        String text = describe(failure);
        if (text.contains("NOSCRIPT")) {
            return NO_SCRIPT;
        } else if (text.contains("DUETIME_NO_LAYOUT") || text.contains("DUETIME_OTHER_LAYOUT")) {
            return LAYOUT;
        } else if (LATE_DENIAL.matcher(text).find()) {
            return FATAL;
        } else if (REFUSAL.matcher(text).find()) {
            return REFUSED;
        } else if (failure instanceof RedissonShutdownException || failure instanceof StoreException) {
            return FATAL;
        }
        return SCRIPT_ERROR.matcher(text).find()
                        && !PASSING_IN_SCRIPT.matcher(text).find()
                ? FATAL
                : PASSING;
    }

    /** Leaves out what Redisson appends, which includes the call's keys and arguments. */
    static String describe(Throwable failure) {
        String text = String.valueOf(failure.getMessage()).split("(?i)[.,]? (channel|command|node source): ", 2)[0];
        Throwable cause = failure.getCause();
        return cause == null ? text : text + ": " + describe(cause);
    }
}
