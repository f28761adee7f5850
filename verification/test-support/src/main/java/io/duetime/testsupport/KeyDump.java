package io.duetime.testsupport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A server's keys as text: a command per line, each argument's bytes URL-encoded. Any server can load it. */
public final class KeyDump {
    private KeyDump() {}

    public static List<String> of(RedisServer server) {
        List<String> lines = new ArrayList<>();
        for (String key : new TreeSet<>(server.call("KEYS", "*").texts())) {
            String name = " " + encode(key.getBytes(UTF_8)) + " ";
            switch (server.call("TYPE", key).text()) {
                case "hash" ->
                    pairs(
                            server.call("HGETALL", key),
                            (field, value) -> lines.add("HSET" + name + field + " " + value));
                case "zset" ->
                    pairs(
                            server.call("ZRANGE", key, 0, -1, "WITHSCORES"),
                            (member, score) -> lines.add("ZADD" + name + score + " " + member));
                case "list" ->
                    server.call("LRANGE", key, 0, -1)
                            .list()
                            .forEach(item -> lines.add("RPUSH" + name + encode(item.bytes())));
                default ->
                    server.call("SMEMBERS", key)
                            .list()
                            .forEach(item -> lines.add("SADD" + name + encode(item.bytes())));
            }
        }
        return lines;
    }

    public static void load(List<String> lines, RedisServer server) {
        for (String line : lines) {
            server.call(Stream.of(line.split(" ", -1))
                    .map(argument -> URLDecoder.decode(argument, ISO_8859_1).getBytes(ISO_8859_1))
                    .toArray());
        }
    }

    private static void pairs(Reply flat, BiConsumer<String, String> each) {
        List<Reply> items = flat.list();
        for (int at = 0; at < items.size(); at += 2) {
            each.accept(encode(items.get(at).bytes()), encode(items.get(at + 1).bytes()));
        }
    }

    private static String encode(byte[] bytes) {
        return URLEncoder.encode(new String(bytes, ISO_8859_1), ISO_8859_1)
                .replace("%3A", ":")
                .replace("%7B", "{")
                .replace("%7D", "}");
    }
}
