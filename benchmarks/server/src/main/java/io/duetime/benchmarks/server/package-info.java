/** duetime-server, and a bare HTTP server and client of the same libraries. */
@NullMarked
package io.duetime.benchmarks.server;

import org.jspecify.annotations.NullMarked;
