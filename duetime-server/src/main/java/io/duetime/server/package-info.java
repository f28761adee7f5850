/** A program that takes tasks over HTTP and delivers them as signed webhooks. It has no Java API. */
@NullMarked
package io.duetime.server;

import org.jspecify.annotations.NullMarked;
