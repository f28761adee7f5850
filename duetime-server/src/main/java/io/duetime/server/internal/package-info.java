/** The runnable server, which joins the dashboard's routes to a worker that posts tasks. */
@NullMarked
package io.duetime.server.internal;

import org.jspecify.annotations.NullMarked;
