/** The only package that knows Redisson, key names and Lua. */
@NullMarked
package io.duetime.internal.store;

import org.jspecify.annotations.NullMarked;
