package io.duetime;

import java.util.List;
import java.util.Optional;

/**
 * A part of a list. It may be shorter than asked for, when payloads are large, and still have a next one.
 *
 * @param <T> the item type
 */
public interface Page<T> {
    List<T> items();

    /** Returns the URL-safe cursor of the next page, or nothing at the end. */
    Optional<String> next();
}
