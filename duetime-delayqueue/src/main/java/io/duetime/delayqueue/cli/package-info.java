/** The command line of {@link io.duetime.delayqueue.migration.Migration}. */
@NullMarked
package io.duetime.delayqueue.cli;

import org.jspecify.annotations.NullMarked;
