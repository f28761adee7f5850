/** The method: follows a vehicle along its plan, and books each change in lateness to one cause. */
@NullMarked
package io.duetime.routedelay.analysis;

import org.jspecify.annotations.NullMarked;
