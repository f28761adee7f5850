/** A made-up truck fleet whose delays have known causes. */
@NullMarked
package io.duetime.routedelay.simulation;

import org.jspecify.annotations.NullMarked;
