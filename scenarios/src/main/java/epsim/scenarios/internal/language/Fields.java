package epsim.scenarios.internal.language;

import static java.util.Objects.requireNonNull;

import epsim.formats.internal.text.Words;
import epsim.models.Parameter;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** A mapping that has been checked against its {@link Key}s, with typed access to its values. */
final class Fields {
    private final Map<String, Key> keys = new LinkedHashMap<>();
    private final Map<String, Node> given = new LinkedHashMap<>();
    private final Node node;
    private final Origin origin;

    /** {@code what} names the mapping in errors: "'send'", "a thread". */
    Fields(String what, Node node, List<Key> allowed, Origin origin) {
        this.node = node;
        this.origin = origin;
        allowed.forEach(key -> keys.put(key.name(), key));
        for (Node.Entry entry : entries(node, "the keys of " + what)) {
            Node.Scalar key = entry.key();
            String name = keys.keySet().stream()
                    .filter(key.text()::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(
                            () -> key.error("in " + what + ": " + Values.unknown("key", key.text(), keys.keySet())));
            if (given.put(name, entry.value()) != null) {
                throw repeated(key);
            }
        }
        for (Key key : allowed) {
            if (key.parameter().required() && !given.containsKey(key.name())) {
                throw node.error(what + " needs the key '" + key.name() + "': "
                        + key.parameter().description());
            }
        }
    }

    static List<Node.Entry> entries(Node node, String expected) {
        if (node instanceof Node.Mapping mapping) {
            return mapping.entries();
        }
        if (node instanceof Node.Empty) {
            return List.of();
        }
        throw node.expected(expected);
    }

    static ScenarioException repeated(Node.Scalar key) {
        return key.error("the key " + key.describe() + " is repeated. Keep one of them.");
    }

    /** Reads one value, and remembers its place if a later check may point at it. */
    static Object value(Parameter parameter, Node node, Origin origin) {
        Object value = Values.parse(parameter, scalar(parameter, node).text(), node::error);
        return value instanceof String || value instanceof Name ? origin.place(value, node.position()) : value;
    }

    private static Node.Scalar scalar(Parameter parameter, Node node) {
        if (node instanceof Node.Scalar scalar) {
            return scalar;
        }
        throw node.error("'" + parameter.name() + "' must be " + Values.describe(parameter.type()) + ", but is "
                + node.describe() + ".");
    }

    boolean has(String key) {
        return given.containsKey(key);
    }

    /** The key's value; for an absent key, nothing. */
    Node node(String key) {
        return given.getOrDefault(key, new Node.Empty(node.position()));
    }

    <T> Optional<T> optional(String key, Class<T> type) {
        Parameter parameter = parameter(key);
        return has(key)
                ? Optional.of(type.cast(value(parameter, node(key), origin)))
                : parameter.defaultValue().map(text -> type.cast(Values.parse(parameter, text, node::error)));
    }

    <T> List<T> several(String key, Class<T> type) {
        return node(key).items().stream()
                .map(item -> type.cast(value(parameter(key), item, origin)))
                .toList();
    }

    String text(String key) {
        return optional(key, String.class).orElseThrow();
    }

    Name name(String key) {
        return optionalName(key).orElseThrow();
    }

    Optional<Name> optionalName(String key) {
        return optional(key, Name.class);
    }

    long number(String key) {
        return optionalNumber(key).orElseThrow();
    }

    OptionalLong optionalNumber(String key) {
        return optional(key, Long.class).map(OptionalLong::of).orElse(OptionalLong.empty());
    }

    int count(String key) {
        return Math.toIntExact(number(key));
    }

    boolean flag(String key) {
        return optional(key, Boolean.class).orElseThrow();
    }

    <E extends Enum<E>> Optional<E> choice(String key, Class<E> type) {
        return optional(key, String.class).flatMap(word -> Words.constant(word, EnumSet.allOf(type)));
    }

    /** The given values of {@code parameters}, as they are spelt. */
    Map<String, String> spellings(List<Parameter> parameters) {
        Map<String, String> spellings = new LinkedHashMap<>();
        for (Parameter parameter : parameters) {
            if (has(parameter.name())) {
                Node.Scalar value = scalar(parameter, node(parameter.name()));
                spellings.put(parameter.name(), origin.place(value.text(), value.position()));
            }
        }
        return spellings;
    }

    private Parameter parameter(String key) {
        return requireNonNull(keys.get(key), key).parameter();
    }
}
