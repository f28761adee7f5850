package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.StoreException;
import io.duetime.TypeStats;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a request's type. One that was never used is refused, so that a misspelt name creates nothing. */
final class TypeNames {
    private static final Logger LOG = LoggerFactory.getLogger(TypeNames.class);

    private final Admin admin;

    TypeNames(Admin admin) {
        this.admin = admin;
    }

    String one(Input input) {
        String type = input.text("type");
        input.caller().checkType(type);
        // A client's types are known to exist, which saves each of its requests the calls that list the types.
        if (!input.caller().isClient() && !admin.types().contains(type)) {
            throw Problem.notFound("type", type);
        }
        return type;
    }

    /** Returns the types that the caller may see, sorted. Routes list types only through here. */
    List<String> all(Input input) {
        return admin.types().stream().filter(input.caller()::mayUse).toList();
    }

    List<String> oneOrAll(Input input) {
        return input.has("type") ? List.of(one(input)) : all(input);
    }

    /** Reads from the request's type, or else from all that can be read. */
    <R> List<R> read(Input input, Function<String, R> read) {
        return input.has("type") ? List.of(read.apply(one(input))) : readEach(all(input), read);
    }

    /** Leaves out a type that is damaged, on a lost master or of a later release: it must not hide the others. */
    List<TypeStats> stats(List<String> types) {
        List<TypeStats> readable = admin.statsOfEach(types, TypeNames::logLeftOut);
        if (readable.isEmpty() && !types.isEmpty()) {
            // Throws if all of Redis has gone.
            admin.now();
        }
        return readable;
    }

    /** Returns those of the types whose counts can be read now. */
    List<String> readable(List<String> types) {
        return stats(types).stream().map(TypeStats::type).toList();
    }

    /** Leaves out the types that fail. After the first, it finds the others together, so they share one time-out. */
    <R> List<R> readEach(List<String> types, Function<String, R> read) {
        List<R> results = new ArrayList<>();
        Deque<String> left = new ArrayDeque<>(types);
        while (!left.isEmpty()) {
            String type = left.remove();
            try {
                results.add(read.apply(type));
            } catch (StoreException e) {
                logLeftOut(type, e);
                // Throws if all of Redis has gone.
                admin.now();
                left = new ArrayDeque<>(readable(List.copyOf(left)));
            }
        }
        return results;
    }

    private static void logLeftOut(String type, RuntimeException reason) {
        if (!(reason instanceof StoreException)) {
            throw reason;
        }
        LOG.debug("Left out the type {}", Json.quote(type), reason);
    }
}
