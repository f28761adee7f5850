/** Posts due tasks and deaths to their URLs. */
@NullMarked
package io.duetime.server.internal.delivery;

import org.jspecify.annotations.NullMarked;
