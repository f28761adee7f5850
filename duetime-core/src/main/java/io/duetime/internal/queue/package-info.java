/** Checks and encodes what producers schedule. */
@NullMarked
package io.duetime.internal.queue;

import org.jspecify.annotations.NullMarked;
