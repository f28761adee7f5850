/** Payloads to bytes and back, with errors that name the type. */
@NullMarked
package io.duetime.internal.payload;

import org.jspecify.annotations.NullMarked;
