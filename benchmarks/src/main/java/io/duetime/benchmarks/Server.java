package io.duetime.benchmarks;

/** A private server on loopback, whose data goes when it is closed. */
interface Server extends AutoCloseable {
    String address();

    @Override
    void close();
}
