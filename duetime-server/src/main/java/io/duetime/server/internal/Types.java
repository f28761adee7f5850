package io.duetime.server.internal;

import io.duetime.Admin;
import io.duetime.LayoutException;
import io.duetime.TaskType;
import io.duetime.UpgradeBlockedException;
import io.duetime.server.internal.config.ConfigException;
import io.duetime.server.internal.config.TypeConfig;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores the file's types in Redis at the start. */
final class Types {
    /** A client that has lost a reply repeats its POST, perhaps after the task has completed. */
    private static final Duration KEEP_COMPLETED = Duration.ofDays(1);

    private static final Logger LOG = LoggerFactory.getLogger(Types.class);

    private Types() {}

    static void create(Admin admin, List<TypeConfig> types) {
        List<String> stored = admin.types();
        for (TypeConfig config : types) {
            TaskType<byte[]> type = config.type();
            // A type that exists keeps its retention: its Java producers may count on using an id again at once.
            boolean takesDefault =
                    !stored.contains(type.name()) && type.keepCompleted().isEmpty();
            create(admin, takesDefault ? type.keepCompleted(KEEP_COMPLETED) : type);
        }
    }

    @SuppressWarnings("UnusedException") // The message has all that the cause would add.
    private static void create(Admin admin, TaskType<byte[]> type) {
        try {
            admin.create(type);
        } catch (UpgradeBlockedException e) {
            // As at a worker's start, this stalls the one type until it can be raised.
            LOG.warn("{}", e.getMessage());
        } catch (LayoutException e) {
            throw new ConfigException("types." + type.name() + " does not fit what Redis holds: " + e.getMessage());
        }
    }
}
