/**
 * What Duetime's own codecs tell the payload check. The starter of the same version implements it for Jackson 3. It is
 * no API.
 */
@NullMarked
package io.duetime.internal.codec;

import org.jspecify.annotations.NullMarked;
