/** A private Redis process for tests. */
@NullMarked
package io.duetime.test.redis;

import org.jspecify.annotations.NullMarked;
