package io.duetime.server.internal.config;

import java.util.List;
import java.util.Set;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * A service that may call the API.
 *
 * @param tokens more than one while a token is being replaced
 */
public record ClientConfig(String name, List<String> tokens, Set<String> types) {
    record Keys(
            @DefaultValue List<String> token, @DefaultValue List<String> types) {}

    static ClientConfig read(String name, Section section, Set<String> knownTypes, Tokens tokens) {
        Keys keys = section.takeAll(Keys.class);
        if (name.contains("/")) {
            throw new ConfigException(
                    "clients." + name + " must have no slash in its name, since a slash ends the name in a batch's id");
        }
        if (keys.token().isEmpty()) {
            throw section.wrong("token", "is missing");
        }
        if (keys.types().isEmpty()) {
            throw section.wrong("types", "must name at least one type");
        }
        for (String type : keys.types()) {
            if (!knownTypes.contains(type)) {
                throw section.wrong("types", "names " + type + ", which is not under types");
            }
        }
        return new ClientConfig(name, tokens.check(section.prefix() + "token", keys.token()), Set.copyOf(keys.types()));
    }

    @Override
    public String toString() {
        return name;
    }
}
