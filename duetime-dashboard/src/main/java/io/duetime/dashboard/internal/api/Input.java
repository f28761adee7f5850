package io.duetime.dashboard.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.Admin;
import io.duetime.Limits;
import io.duetime.dashboard.internal.auth.Caller;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Request;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The fields of a request's query or JSON body. A field that is missing or wrong ends the request by name. */
public final class Input {
    /** Room for the largest payload in Base64, with its headers. */
    static final int MAX_BODY_BYTES = 2 * 1024 * 1024;

    static final int MAX_ITEMS = 200;
    private static final int DEFAULT_ITEMS = 50;
    private static final int MAX_ACTOR_CHARS = 50;

    private final Request request;
    private final Caller caller;
    private final JsonNode fields;
    private final String body;

    private Input(Request request, Caller caller, JsonNode fields, String body) {
        this.request = request;
        this.caller = caller;
        this.fields = fields;
        this.body = body;
    }

    public static Input read(Route route, Request request, Caller caller) {
        boolean get = route.method().equals("GET");
        String body = get ? "" : decode(request.read("application/json", MAX_BODY_BYTES));
        JsonNode fields = get ? Json.tree(Request.fields(request.query())) : Json.readObject(body);
        return new Input(request, caller, fields, body).allowing(route.fields());
    }

    /** A misspelt field must not go unnoticed: it would run a task now that was meant for later. */
    private Input allowing(List<String> names) {
        fields.fieldNames().forEachRemaining(name -> {
            if (!names.isEmpty() && !names.contains(name)) {
                throw Problem.badRequest(Json.quote(name) + " is not one of " + names);
            }
        });
        return this;
    }

    private static String decode(byte[] body) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw Problem.badRequest("the body is not UTF-8");
        }
    }

    public Request request() {
        return request;
    }

    public Caller caller() {
        return caller;
    }

    /** Returns an admin whose changes name the operator in the history of tasks. A client's traffic names nobody. */
    Admin acting(Admin admin) {
        return caller.isClient() ? admin : admin.actingAs(actor());
    }

    /** Returns the fields as they came, for the audit log. */
    JsonNode fields() {
        return fields;
    }

    /** The host application's names may be blank or longer than the core takes, which must not fail an action. */
    private String actor() {
        String name = caller.name();
        int[] start = name.codePoints().limit(MAX_ACTOR_CHARS).toArray();
        return name.isBlank() ? "?" : new String(start, 0, start.length);
    }

    boolean has(String name) {
        return fields.hasNonNull(name);
    }

    /** Returns the one of these fields that is given, if any. */
    Optional<String> oneOf(String... names) {
        List<String> given = Stream.of(names).filter(this::has).toList();
        if (given.size() > 1) {
            throw Problem.badRequest("give only one of " + given);
        }
        return given.stream().findFirst();
    }

    String text(String name) {
        return text(name, require(name));
    }

    Optional<String> optionalText(String name) {
        return has(name) ? Optional.of(text(name)) : Optional.empty();
    }

    /** Returns a field's JSON exactly as it was sent. */
    String source(String name) {
        return Json.source(body, name);
    }

    boolean flag(String name) {
        if (has(name) && !require(name).isBoolean()) {
            throw wrong(name, "true or false");
        }
        return fields.path(name).booleanValue();
    }

    long number(String name, long min, long max) {
        String digits = require(name).asText();
        if (!digits.matches("-?\\d{1,18}") || Long.parseLong(digits) < min || Long.parseLong(digits) > max) {
            throw wrong(name, "a whole number from " + min + " to " + max)
                    .because("out_of_range", Map.of("field", name, "min", min, "max", max));
        }
        return Long.parseLong(digits);
    }

    int pageSize() {
        return has("limit") ? (int) number("limit", 1, MAX_ITEMS) : DEFAULT_ITEMS;
    }

    Duration millis(String name, long min) {
        return Duration.ofMillis(
                number(name, min, ChronoUnit.CENTURIES.getDuration().toMillis()));
    }

    /** Returns the limits that the fields rate, ratePeriodMillis and concurrency set. */
    Limits limits() {
        Limits rated = has("rate") || has("ratePeriodMillis")
                ? Limits.none().rate(count("rate"), millis("ratePeriodMillis", 1))
                : Limits.none();
        return has("concurrency") ? rated.concurrency(count("concurrency")) : rated;
    }

    private int count(String name) {
        return (int) number(name, 1, Integer.MAX_VALUE);
    }

    Instant time(String name) {
        try {
            return OffsetDateTime.parse(text(name).strip().replace(' ', 'T')).toInstant();
        } catch (DateTimeException e) {
            throw wrong(name, "a time with its offset, like 2030-01-31T08:00:00Z");
        }
    }

    <E extends Enum<E>> E choice(String name, Class<E> type) {
        return choice(name, text(name), type);
    }

    <E extends Enum<E>> List<E> choices(String name, Class<E> type) {
        boolean isEmpty = require(name).isArray() && require(name).isEmpty();
        return isEmpty
                ? List.of()
                : texts(name).stream().map(text -> choice(name, text, type)).toList();
    }

    private <E extends Enum<E>> E choice(String name, String text, Class<E> type) {
        for (E constant : type.getEnumConstants()) {
            if (constant.name().equalsIgnoreCase(text)) {
                return constant;
            }
        }
        throw wrong(name, "one of " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT));
    }

    List<String> texts(String name) {
        JsonNode array = require(name);
        if (!array.isArray() || array.isEmpty() || array.size() > MAX_ITEMS) {
            throw wrong(name, "an array of 1 to " + MAX_ITEMS + " strings");
        }
        List<String> texts = new ArrayList<>();
        array.forEach(item -> texts.add(text("each of " + name, item)));
        return texts;
    }

    Map<String, String> optionalMap(String name) {
        if (has(name) && !require(name).isObject()) {
            throw wrong(name, "an object of strings");
        }
        Map<String, String> map = new LinkedHashMap<>();
        fields.path(name)
                .properties()
                .forEach(entry -> map.put(entry.getKey(), text("each of " + name, entry.getValue())));
        return map;
    }

    /** Reads each object of an array. A refusal names the object's place. */
    <R> List<R> objects(String name, int max, List<String> allowed, Function<Input, R> read) {
        JsonNode array = require(name);
        if (!array.isArray() || array.size() > max) {
            throw wrong(name, "an array of at most " + max + " objects");
        }
        List<R> results = new ArrayList<>();
        for (String source : Json.sourcesOfItems(source(name))) {
            int index = results.size();
            results.add(nested(name + "[" + index + "]", array.get(index), source, allowed, read));
        }
        return results;
    }

    <R> Optional<R> optionalObject(String name, List<String> allowed, Function<Input, R> read) {
        return has(name) ? Optional.of(nested(name, require(name), source(name), allowed, read)) : Optional.empty();
    }

    private <R> R nested(String place, JsonNode object, String source, List<String> allowed, Function<Input, R> read) {
        if (!object.isObject()) {
            throw Problem.badRequest(place + " must be an object");
        }
        try {
            return read.apply(new Input(request, caller, object, source).allowing(allowed));
        } catch (Problem problem) {
            throw problem.at(place);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(place + ": " + e.getMessage(), e);
        }
    }

    private JsonNode require(String name) {
        if (!has(name)) {
            throw Problem.badRequest(name + " is missing").because("missing", Map.of("field", name));
        }
        return fields.get(name);
    }

    private static String text(String name, JsonNode value) {
        if (!value.isTextual()) {
            throw Problem.badRequest(name + " must be a string");
        }
        return value.textValue();
    }

    private Problem wrong(String name, String expected) {
        JsonNode value = require(name);
        return Problem.badRequest(name + " must be " + expected
                        + (value.isValueNode() ? ", but is " + Json.quote(value.asText()) : ""))
                .because("wrong_value", Map.of("field", name));
    }
}
