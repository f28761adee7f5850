/** Duetime in Spring Boot: annotations, settings, the workers' lifecycle and transactions. */
@NullMarked
package io.duetime.spring;

import org.jspecify.annotations.NullMarked;
