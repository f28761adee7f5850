/** Reads the three CSV files. */
@NullMarked
package io.duetime.routedelay.input;

import org.jspecify.annotations.NullMarked;
