/** Works out when schedules fire, and fires them. */
@NullMarked
package io.duetime.internal.recurring;

import org.jspecify.annotations.NullMarked;
