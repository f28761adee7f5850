/** Claims and runs tasks. Unless a class says otherwise, its state belongs to the {@code Loop}'s thread. */
@NullMarked
package io.duetime.internal.worker;

import org.jspecify.annotations.NullMarked;
