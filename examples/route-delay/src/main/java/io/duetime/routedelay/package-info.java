/** Starts Redis and the worker JVMs, and replays a day through them. */
@NullMarked
package io.duetime.routedelay;

import org.jspecify.annotations.NullMarked;
