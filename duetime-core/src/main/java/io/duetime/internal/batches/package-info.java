/** Submits batches, reads them, and reviews them so that they end. */
@NullMarked
package io.duetime.internal.batches;

import org.jspecify.annotations.NullMarked;
