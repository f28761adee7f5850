/** Mounts Duetime's web page and JSON API in a Spring MVC application. */
@NullMarked
package io.duetime.dashboard;

import org.jspecify.annotations.NullMarked;
