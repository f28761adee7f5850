package io.duetime.faults.run;

import io.duetime.testsupport.ChildJvm;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.List;

/** Measures a child JVM's heap. */
final class Heap {
    static final String MEASURE = "measure the heap";
    /** Plants a leak, to show that the checker notices one. */
    static final String HOARD = "hoard";

    /** The JVM's flag by which a collection clears soft references, such as Jackson's buffers of each thread. */
    static final String WITHOUT_CACHES = "-XX:SoftRefLRUPolicyMSPerMB=0";

    private static final String IN_USE = "heap in use: ";
    private static final int HOARD_BYTES = 8 << 20;
    private static final List<byte[]> hoarded = new ArrayList<>();

    private Heap() {}

    static long of(ChildJvm child) {
        child.send(MEASURE);
        return Long.parseLong(child.awaitLine(IN_USE).substring(IN_USE.length()));
    }

    /** In the child: prints the bytes that survive a full collection. */
    static void report() {
        // The serial collector leaves some dead objects in place, except in every fourth full collection.
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 4; i++) {
            System.gc();
            least = Math.min(least, survivors());
        }
        System.out.println(IN_USE + least);
    }

    static void hoard() {
        hoarded.add(new byte[HOARD_BYTES]);
    }

    private static long survivors() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
