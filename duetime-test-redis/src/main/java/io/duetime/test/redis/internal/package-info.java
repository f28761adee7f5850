/** Not API: anything here may change in any release. */
@NullMarked
package io.duetime.test.redis.internal;

import org.jspecify.annotations.NullMarked;
