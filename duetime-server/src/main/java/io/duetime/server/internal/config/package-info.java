/** Reads and checks the configuration file. */
@NullMarked
package io.duetime.server.internal.config;

import org.jspecify.annotations.NullMarked;
