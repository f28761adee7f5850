/** The audit log of a namespace. */
@NullMarked
package io.duetime.internal.store.audit;

import org.jspecify.annotations.NullMarked;
