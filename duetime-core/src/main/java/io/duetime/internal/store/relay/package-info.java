/** Carries messages from one partition to another, which may be of another type and on another master. */
@NullMarked
package io.duetime.internal.store.relay;

import org.jspecify.annotations.NullMarked;
