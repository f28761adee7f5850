/** The JSON API, as {@code openapi.yaml} describes it. */
@NullMarked
package io.duetime.dashboard.internal.api;

import org.jspecify.annotations.NullMarked;
