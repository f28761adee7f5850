package io.duetime.internal.store.relay;

/** A target has seen a later token. Either another relayer has the route now, or the source's clock is behind. */
final class TokenTooLow extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final long lowestAccepted;

    TokenTooLow(long lowestAccepted) {
        super("The target has seen a later delivery");
        this.lowestAccepted = lowestAccepted;
    }
}
