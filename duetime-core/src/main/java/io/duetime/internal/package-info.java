/** Puts an instance together. Nothing here or below is API. */
@NullMarked
package io.duetime.internal;

import org.jspecify.annotations.NullMarked;
