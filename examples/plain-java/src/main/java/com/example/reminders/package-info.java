/** Duetime without Spring. */
@NullMarked
package com.example.reminders;

import org.jspecify.annotations.NullMarked;
