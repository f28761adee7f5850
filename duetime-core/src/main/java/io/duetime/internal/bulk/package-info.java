/** Bulk handlers: which claimed tasks share a call, and that call. Not API. */
@NullMarked
package io.duetime.internal.bulk;

import org.jspecify.annotations.NullMarked;
