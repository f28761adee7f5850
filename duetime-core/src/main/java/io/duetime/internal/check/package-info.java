/** Limits on input, and the checks that name them. */
@NullMarked
package io.duetime.internal.check;

import org.jspecify.annotations.NullMarked;
