/** Metrics, tracing, log context, health and alerts. */
@NullMarked
package io.duetime.spring.observability;

import org.jspecify.annotations.NullMarked;
