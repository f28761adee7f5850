/** Takes requests, and hands them to the dashboard's routes. */
@NullMarked
package io.duetime.server.internal.http;

import org.jspecify.annotations.NullMarked;
