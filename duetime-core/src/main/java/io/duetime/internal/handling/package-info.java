/** How a worker's claimed tasks become calls of a handler. Not API. */
@NullMarked
package io.duetime.internal.handling;

import org.jspecify.annotations.NullMarked;
