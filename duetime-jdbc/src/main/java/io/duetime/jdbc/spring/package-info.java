/** The outbox in Spring: a bean that joins the current transaction, with its meters, health and alert. */
@NullMarked
package io.duetime.jdbc.spring;

import org.jspecify.annotations.NullMarked;
