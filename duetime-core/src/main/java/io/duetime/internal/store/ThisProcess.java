package io.duetime.internal.store;

import java.lang.management.ManagementFactory;

/** What workers report about the process that they run in. */
public final class ThisProcess {
    /** A constant, since an application's own jar may have replaced our manifest. A test compares it with the pom. */
    public static final String VERSION = "0.2.0";

    private ThisProcess() {}

    /** Looks up the host's name, which can take seconds. */
    public static WorkerReport.Origin describe() {
        String pidAtHost = ManagementFactory.getRuntimeMXBean().getName();
        return new WorkerReport.Origin(
                pidAtHost.substring(pidAtHost.indexOf('@') + 1),
                ProcessHandle.current().pid(),
                VERSION);
    }
}
