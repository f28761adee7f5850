package io.duetime.faults.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.Network;
import java.util.Locale;

/** A producer or worker JVM, with a network of its own, so that it can be cut off alone. */
record Member(String name, Role role, ChildJvm jvm, Network network) implements AutoCloseable {
    enum Role {
        PRODUCER,
        WORKER,
        /** A worker that is frozen and cut off but never ended, so that its heap can be measured. */
        SURVIVOR,
        /** A worker of release 0.1.0. */
        RELEASED;

        String prefix() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    void awaitReady() {
        jvm.awaitLine(Client.READY);
    }

    void awaitCleanExit() {
        assertThat(jvm.awaitExit()).as("exit status of %s", name).isZero();
    }

    @Override
    public void close() {
        jvm.close();
        network.close();
    }
}
