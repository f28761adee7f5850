/**
 * Tests of tasks and schedules that need no sleep: a real Redis, and a clock that the test moves.
 *
 * @see io.duetime.test.DuetimeExtension
 * @see io.duetime.test.AutoConfigureDuetimeTest
 */
@NullMarked
package io.duetime.test;

import org.jspecify.annotations.NullMarked;
