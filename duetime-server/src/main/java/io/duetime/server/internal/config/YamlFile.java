package io.duetime.server.internal.config;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads YAML into maps, lists and strings, with environment variables filled in. Every value stays text, so that a
 * type named {@code no} or a token of digits is not changed. A key without a value becomes an empty map.
 */
final class YamlFile {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)(?::-?([^}]*))?}");
    private static final int MAX_DEPTH = 10;

    private final Map<String, String> environment;

    private YamlFile(Map<String, String> environment) {
        this.environment = environment;
    }

    static Section read(Path file, Map<String, String> environment) {
        if (!(parse(file) instanceof MappingNode root)) {
            throw new ConfigException("the file must hold keys with values, such as redis and types");
        }
        return new Section("", new YamlFile(environment).mapping("", root, 0));
    }

    @SuppressWarnings("UnusedException") // The parser's message quotes the line, which may hold a secret.
    private static Node parse(Path file) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        try (InputStream in = Files.newInputStream(file)) {
            return new Yaml(options).compose(new UnicodeReader(in));
        } catch (NoSuchFileException e) {
            throw new ConfigException("there is no such file");
        } catch (MarkedYAMLException e) {
            Mark at = e.getProblemMark();
            throw new ConfigException("line " + (at.getLine() + 1) + ", column " + (at.getColumn() + 1)
                    + " is not valid YAML. Indent with spaces, and put quotes around a value with ${...}");
        } catch (IOException | YAMLException e) {
            throw new ConfigException("the file cannot be read as YAML in UTF-8: " + e.getMessage());
        }
    }

    private Object value(String path, Node node, int depth) {
        if (depth > MAX_DEPTH) {
            throw new ConfigException(path + " is nested too deeply");
        } else if (node instanceof MappingNode mapping) {
            return mapping(path + ".", mapping, depth);
        } else if (node instanceof SequenceNode sequence) {
            List<Object> items = new ArrayList<>();
            sequence.getValue().forEach(item -> items.add(value(path + "[" + items.size() + "]", item, depth + 1)));
            return items;
        }
        return node.getTag().equals(Tag.NULL) ? Map.of() : withVariables(path, ((ScalarNode) node).getValue());
    }

    private Map<String, Object> mapping(String prefix, MappingNode node, int depth) {
        Map<String, Object> entries = new LinkedHashMap<>();
        for (NodeTuple entry : node.getValue()) {
            String line = "line " + (entry.getKeyNode().getStartMark().getLine() + 1);
            if (!(entry.getKeyNode() instanceof ScalarNode scalar)) {
                throw new ConfigException(line + " has a key that is not text");
            }
            String key = scalar.getValue();
            // In braces, YAML takes token:abc for a key, and a message about that key would show the token.
            if (node.getFlowStyle() == DumperOptions.FlowStyle.FLOW
                    && entry.getValueNode().getTag().equals(Tag.NULL)) {
                throw new ConfigException(line + " has a key without a value. Is a space missing after a colon?");
            }
            if (entries.put(key, value(prefix + key, entry.getValueNode(), depth + 1)) != null) {
                throw new ConfigException(prefix + key + " is given twice");
            }
        }
        return entries;
    }

    /** Strips the result, since a secret that comes from a file often ends with a line break. */
    private String withVariables(String path, String text) {
        if (VARIABLE.matcher(text).replaceAll("").contains("${")) {
            throw new ConfigException(path + " has a variable that is not of the form ${NAME} or ${NAME:-default}");
        }
        return VARIABLE.matcher(text)
                .replaceAll(variable -> {
                    String value = environment.getOrDefault(variable.group(1), variable.group(2));
                    if (value == null) {
                        throw new ConfigException(
                                path + " needs the environment variable " + variable.group(1) + ", which is not set");
                    }
                    return Matcher.quoteReplacement(value.strip());
                })
                .strip();
    }
}
