/** The results as text, as CSV files and as a web page. */
@NullMarked
package io.duetime.routedelay.report;

import org.jspecify.annotations.NullMarked;
