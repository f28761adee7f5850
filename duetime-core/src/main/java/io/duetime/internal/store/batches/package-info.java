/** The records of batches, and their shares in the partitions. */
@NullMarked
package io.duetime.internal.store.batches;

import org.jspecify.annotations.NullMarked;
