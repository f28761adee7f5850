/** The settings of alerts and the health check, which duetime-server uses too. */
@NullMarked
package io.duetime.spring.internal.monitoring;

import org.jspecify.annotations.NullMarked;
