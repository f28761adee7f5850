/** The runnable jar. */
@NullMarked
package io.duetime.dashboard.internal.standalone;

import org.jspecify.annotations.NullMarked;
