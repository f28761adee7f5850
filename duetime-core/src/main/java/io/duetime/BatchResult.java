package io.duetime;

import java.util.List;

/** What one call did with the members that it was given. */
public interface BatchResult {
    String batchId();

    /** Tells whether another submit had already sealed the batch. The members left at that point were not stored. */
    boolean wasAlreadySubmitted();

    /** Returns how many members were stored. */
    long added();

    /** Returns how many were members already, from this call or an earlier one. */
    long repeated();

    /** Returns how many were not stored since another task holds their id. They count as cancelled members. */
    long idsTaken();

    /** Returns the first 100 of those ids. */
    List<String> someTakenIds();
}
