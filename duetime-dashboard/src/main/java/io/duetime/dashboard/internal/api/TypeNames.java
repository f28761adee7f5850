package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.LayoutException;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import java.util.ArrayList;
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
        if (!admin.types().contains(type)) {
            throw Problem.notFound("type", type);
        }
        return type;
    }

    List<String> oneOrAll(Input input) {
        return input.has("type") ? List.of(one(input)) : admin.types();
    }

    /** Reads from each type, but for those that only a later release can read: they must not hide the others. */
    static <R> List<R> readEach(List<String> types, Function<String, R> read) {
        List<R> results = new ArrayList<>();
        for (String type : types) {
            try {
                results.add(read.apply(type));
            } catch (LayoutException e) {
                LOG.debug("Left out the type {}", Json.quote(type), e);
            }
        }
        return results;
    }
}
