/** Requests and responses, apart from any server. */
@NullMarked
package io.duetime.dashboard.internal.http;

import org.jspecify.annotations.NullMarked;
