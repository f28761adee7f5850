/** Answers the dashboard's requests, on any server. Not for users. */
@NullMarked
package io.duetime.dashboard.internal;

import org.jspecify.annotations.NullMarked;
