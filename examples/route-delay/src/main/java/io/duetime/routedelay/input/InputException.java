package io.duetime.routedelay.input;

/** The input cannot be used. The message says where and why. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    InputException(String where, String problem) {
        super(where + ": " + problem);
    }
}
