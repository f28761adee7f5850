/** Time, threads, futures and unique values. */
@NullMarked
package io.duetime.internal.support;

import org.jspecify.annotations.NullMarked;
