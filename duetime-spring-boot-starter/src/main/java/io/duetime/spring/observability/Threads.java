package io.duetime.spring.observability;

import java.util.concurrent.ThreadFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

final class Threads {
    private Threads() {}

    /** Watching an application must not keep it alive. */
    static ThreadFactory daemons(String role) {
        CustomizableThreadFactory factory = new CustomizableThreadFactory("duetime-" + role + "-");
        factory.setDaemon(true);
        return factory;
    }
}
