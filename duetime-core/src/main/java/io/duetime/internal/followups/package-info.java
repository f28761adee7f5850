/** The tasks that a run asks to have scheduled with its completion. */
@NullMarked
package io.duetime.internal.followups;

import org.jspecify.annotations.NullMarked;
