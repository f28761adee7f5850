/** Decides who may call. */
@NullMarked
package io.duetime.dashboard.internal.auth;

import org.jspecify.annotations.NullMarked;
